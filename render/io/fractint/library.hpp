// The files near a .par file, in which the formulas and maps that it names are found.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "render/io/fractint/entries.hpp"

namespace hadal {

struct FoundFormula {
    FractintEntry entry;
    std::string file;          // its name, or nothing for the .par file itself
    bool is_stand_in = false;  // it has the name, but is not from the file that was asked for
};

// Letter case and the folder in a file's name do not count. Each file is read once. Safe to use from several threads.
class FractintLibrary {
public:
    // With an empty path there are only the formulas of the text itself.
    FractintLibrary(std::filesystem::path par_file, std::vector<FractintEntry> own_formulas)
        : par_file_(std::move(par_file)), own_formulas_(std::move(own_formulas)) {}

    // From the .par file itself, or else from `file`, or else from any .frm file. Throws InputError.
    [[nodiscard]] FoundFormula formula(std::string_view name, std::string_view file) const;
    [[nodiscard]] std::optional<std::filesystem::path> map(std::string_view file) const;

private:
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const;
    [[nodiscard]] const std::vector<FractintEntry>& formulas_in(const std::filesystem::path& file) const;

    std::filesystem::path par_file_;
    std::vector<FractintEntry> own_formulas_;
    mutable std::mutex mutex_;
    mutable std::optional<std::vector<std::filesystem::path>> files_;
    mutable std::map<std::filesystem::path, std::vector<FractintEntry>> formulas_;
};

}  // namespace hadal
