#include "render/io/new_file.hpp"

#include <fmt/format.h>

#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// The first of a.png, a-2.png and so on that nothing has.
fs::path free_path(const fs::path& wanted) {
    const std::string name = wanted.filename().string();
    const std::string ending = ending_of(wanted);
    std::error_code fault;
    fs::path path = wanted;
    for (int number = 2; fs::exists(fs::symlink_status(path, fault)); ++number) {
        path.replace_filename(fmt::format("{}-{}{}", name.substr(0, name.size() - ending.size()), number, ending));
    }
    return path;
}

}  // namespace

std::string ending_of(const fs::path& path) {
    const std::string last = path.extension().string();
    const std::string both = path.stem().extension().string() + last;
    return same_name(both, ".f3.toml") ? both : last;
}

fs::path commit_numbered(OutputFile& file, const fs::path& wanted) {
    fs::path path = free_path(wanted);
    while (!file.commit_as_new(path)) path = free_path(wanted);
    return path;
}

fs::path write_new_file(const fs::path& folder, std::string_view stem, std::string_view ending,
                        const std::function<void(OutputFile&)>& write) {
    std::error_code fault;
    fs::create_directories(folder, fault);
    if (fault) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), fault.message()));

    const fs::path wanted = folder / fmt::format("{}{}", stem, ending);
    OutputFile file(free_path(wanted));
    write(file);
    return commit_numbered(file, wanted);
}

}  // namespace hadal
