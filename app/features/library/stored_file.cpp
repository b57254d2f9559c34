#include "app/features/library/stored_file.hpp"

#include <fmt/format.h>

#include "render/io/input_file.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/system/error.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr int most_names = 9;

bool is_taken(const fs::path& path) {
    std::error_code fault;
    return fs::exists(path, fault);
}

}  // namespace

std::string read_stored(const fs::path& path) { return read_text(open_input(path).get()); }

void write_stored(const fs::path& path, std::string_view text) {
    std::error_code fault;
    fs::create_directories(path.parent_path(), fault);
    if (fault) {
        throw InputError(fmt::format("cannot make the folder {}: {}", path.parent_path().string(), fault.message()));
    }
    save_text(path, text);
}

void move_stored(const fs::path& from, const fs::path& to) {
    std::error_code fault;
    fs::create_directories(to.parent_path(), fault);
    if (!fault) fs::rename(from, to, fault);
    if (fault) throw InputError(fmt::format("cannot move {}: {}", from.string(), fault.message()));
}

fs::path discard_stored(const fs::path& file) {
    const fs::path bin = file.parent_path() / deleted_folder;
    fs::path to = bin / file.filename();
    for (int number = 2; fs::exists(to); ++number) to = bin / fmt::format("{}-{}.toml", file.stem().string(), number);
    move_stored(file, to);
    return to;
}

Scene whole_scene(std::string_view text) {
    SceneFile file = scene_from_toml(text);
    if (!file.has_view || !file.has_palette) throw InputError("it has no [view] or no [palette]");
    return std::move(file.scene);
}

std::string left_alone(const fs::path& path, std::string_view cause) {
    return fmt::format("Cannot read {}, so it is left as it is: {}", path.string(), cause);
}

std::vector<fs::path> StoredFile::places() const {
    std::vector<fs::path> all{path_};
    for (int number = 2; number <= most_names; ++number) {
        all.push_back(path_.parent_path() / fmt::format("{}-{}.toml", path_.stem().string(), number));
    }
    return all;
}

StoredFile::Loaded StoredFile::load() const {
    Loaded loaded;
    fs::file_time_type newest = fs::file_time_type::min();
    for (const fs::path& place : places()) {
        if (!is_taken(place)) continue;
        try {
            std::string text = read_stored(place);
            check_(text);
            if (const auto written = fs::last_write_time(place); written > newest) {
                newest = written;
                loaded.text = std::move(text);
            }
        } catch (const std::runtime_error& error) {
            loaded.faults.push_back(left_alone(place, error.what()));
        }
    }
    return loaded;
}

void StoredFile::save(std::string_view text) const {
    // Checked at every save, since an editor or a newer Hadal may have written meanwhile.
    for (const fs::path& place : places()) {
        try {
            if (is_taken(place)) check_(read_stored(place));
        } catch (const InputError&) {
            continue;
        }
        write_stored(place, text);
        return;
    }
    throw InputError(fmt::format("{} and all that stand in for it cannot be read", path_.string()));
}

}  // namespace hadal
