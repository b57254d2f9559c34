// The files that Hadal keeps for itself. One that it cannot read is never replaced. See docs/stored-files.md.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "render/scene/scene.hpp"

namespace hadal {

// What the user deletes is moved to a folder of this name beside it.
constexpr const char* deleted_folder = "deleted";

// Throws InputError with the cause; the caller names the file.
std::string read_stored(const std::filesystem::path& path);
// Makes the folder, and writes the file whole or not at all.
void write_stored(const std::filesystem::path& path, std::string_view text);
// Makes the folder of `to`. Throws InputError.
void move_stored(const std::filesystem::path& from, const std::filesystem::path& to);
// Moves it to the deleted_folder, in place of no other file, and returns where it now is. Throws InputError.
std::filesystem::path discard_stored(const std::filesystem::path& file);
// Unlike scene_from_toml, it refuses a text that has been cut short.
Scene whole_scene(std::string_view text);
// The message about a file that cannot be read.
std::string left_alone(const std::filesystem::path& path, std::string_view cause);

// While NAME.toml cannot be read, NAME-2.toml stands in for it, and so on.
class StoredFile {
public:
    // `check` throws InputError for a text that is damaged, or from a newer Hadal.
    StoredFile(std::filesystem::path path, std::function<void(std::string_view)> check)
        : path_(std::move(path)), check_(std::move(check)) {}

    struct Loaded {
        std::optional<std::string> text;  // the newest that passes the check
        std::vector<std::string> faults;
    };
    [[nodiscard]] Loaded load() const;
    // Throws if it cannot.
    void save(std::string_view text) const;

private:
    [[nodiscard]] std::vector<std::filesystem::path> places() const;

    std::filesystem::path path_;
    std::function<void(std::string_view)> check_;
};

}  // namespace hadal
