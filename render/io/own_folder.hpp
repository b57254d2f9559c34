// What the user's Looks, palettes and formulas share: a folder with one TOML file an item, and its name inside.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "render/io/text.hpp"

namespace hadal {

// Calls `read` with each file, in order of name. Returns the InputErrors that it threw, and any fault of the folder.
// A folder that does not exist holds none.
std::vector<std::string> read_own_files(const std::filesystem::path& folder,
                                        const std::function<void(const std::filesystem::path&)>& read);

// `wanted`, with a number after it if that is taken.
std::string free_name(const std::string& wanted, const std::function<bool(std::string_view)>& is_taken);
// The same, where it is taken if one of the `items` has it.
template <class Item>
std::string free_name(const std::string& wanted, const std::vector<Item>& items) {
    return free_name(wanted, [&](std::string_view name) { return find_named(items, name) != nullptr; });
}

// Writes a new file, whole or not at all, and never in place of another. It is called after `name`, or else `kind`.
std::filesystem::path write_own_file(const std::filesystem::path& folder, std::string_view name, std::string_view kind,
                                     std::string_view text);

}  // namespace hadal
