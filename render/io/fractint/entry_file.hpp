// A file of many named entries, which are read only when asked for: Fractint's .frm and .par.
#pragma once

#include <filesystem>
#include <memory>

#include "render/io/scene/scene_file.hpp"

namespace hadal {

// Cheap to copy, and safe to use from several threads.
class EntryFile {
public:
    enum class Kind : uint8_t { formulas, parameter_sets };

    // The formulas and maps that entries name are looked for near `path`, which is empty for a pasted text.
    // Throws InputError if there is no entry.
    EntryFile(Kind kind, std::string_view text, const std::filesystem::path& path = {});

    [[nodiscard]] Kind kind() const;
    // In the file's order, and UTF-8. They need not differ.
    [[nodiscard]] const std::vector<std::string>& names() const;

    // It may read other files. Throws InputError, which names the entry.
    [[nodiscard]] SceneFile open(size_t index) const;
    // The first entry of this name in any letter case, or else of this number from 1; with no name, the only entry.
    // Throws InputError, which names some of the choices.
    [[nodiscard]] size_t index_of(const std::optional<std::string>& name) const;

private:
    struct Contents;
    std::shared_ptr<const Contents> contents_;
};

// True if it holds a parameter set that has a type or a place, among whatever else.
bool looks_like_par(std::string_view text);

}  // namespace hadal
