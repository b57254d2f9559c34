#include "render/io/new_file.hpp"

#include <fmt/core.h>

#include "render/math/error.hpp"

namespace hadal {

namespace fs = std::filesystem;

fs::path write_new_file(const fs::path& folder, std::string_view stem, std::string_view ending,
                        const std::function<void(OutputFile&)>& write) {
    std::error_code fault;
    fs::create_directories(folder, fault);
    if (fault) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), fault.message()));

    int number = 0;
    const auto next_free_path = [&] {
        for (;;) {
            const std::string suffix = ++number == 1 ? "" : fmt::format("-{}", number);
            fs::path path = folder / fmt::format("{}{}{}", stem, suffix, ending);
            if (!fs::exists(fs::symlink_status(path, fault))) return path;
        }
    };
    fs::path path = next_free_path();
    OutputFile file(path);
    write(file);
    while (!file.commit_as_new(path)) path = next_free_path();
    return path;
}

}  // namespace hadal
