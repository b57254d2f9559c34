#include "render/io/fractint/library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/input_file.hpp"
#include "render/io/text.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

std::string lower_file_name(const fs::path& path) { return lower_case(path.filename().string()); }

// A .par file may give a DOS path, and leave the ending out.
std::string wanted_file_name(std::string_view given, std::string_view ending) {
    const std::string name = lower_case(std::string(given.substr(given.find_last_of("/\\:") + 1)));
    return name.find('.') == std::string::npos ? name + std::string(ending) : name;
}

// In the order of their names. A folder that cannot be read is empty.
std::vector<fs::path> contents_of_type(const fs::path& folder, fs::file_type type) {
    std::vector<fs::path> paths;
    std::error_code fault;
    for (fs::directory_iterator at(folder, fault); !fault && at != fs::directory_iterator(); at.increment(fault)) {
        if (std::error_code ignored; at->status(ignored).type() == type) paths.push_back(at->path());
    }
    std::ranges::sort(paths);
    return paths;
}

std::vector<fs::path> library_folders(const fs::path& par_file) {
    std::error_code fault;
    const fs::path own = fs::weakly_canonical(fs::absolute(par_file, fault).parent_path(), fault);
    std::vector<fs::path> folders{own};
    for (const fs::path& parent : {own, own.parent_path()}) {
        for (const fs::path& folder : contents_of_type(parent, fs::file_type::directory)) {
            const std::string name = lower_file_name(folder);
            const bool is_known = name.starts_with("formula") || name.starts_with("frm") || name.starts_with("map");
            if (is_known && folder != own) folders.push_back(folder);
        }
    }
    return folders;
}

// Fractint keeps 18 characters of a name.
const FractintEntry* formula_named(const std::vector<FractintEntry>& entries, const std::string& lower_name) {
    constexpr size_t kept = 18;
    const FractintEntry* found = nullptr;
    for (const FractintEntry& entry : entries) {
        std::string name = lower_case(entry.name);
        if (name.starts_with("frm:")) name.erase(0, 4);
        if (name == lower_name) return &entry;
        if (found == nullptr && name.compare(0, kept, lower_name) == 0) found = &entry;
    }
    return found;
}

}  // namespace

const std::vector<fs::path>& FractintLibrary::files() const {
    const std::scoped_lock lock(mutex_);
    if (files_) return *files_;
    std::vector<fs::path> found;
    for (const fs::path& folder : par_file_.empty() ? std::vector<fs::path>() : library_folders(par_file_))
        std::ranges::move(contents_of_type(folder, fs::file_type::regular), std::back_inserter(found));
    return files_.emplace(std::move(found));
}

const std::vector<FractintEntry>& FractintLibrary::formulas_in(const fs::path& file) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = formulas_.find(file); known != formulas_.end()) return known->second;
    return formulas_[file] =
               with_context(file.string(), [&] { return fractint_entries(read_text(open_input(file).get())); });
}

FoundFormula FractintLibrary::formula(std::string_view name, std::string_view file) const {
    const std::string wanted = lower_case(std::string(name));
    if (const FractintEntry* entry = formula_named(own_formulas_, wanted)) return {*entry, ""};
    const std::string file_name = wanted_file_name(file, ".frm");
    for (const bool is_stand_in : {false, true}) {
        for (const fs::path& path : files()) {
            const std::string own_name = lower_file_name(path);
            if (is_stand_in ? !own_name.ends_with(".frm") : own_name != file_name) continue;
            try {
                if (const FractintEntry* entry = formula_named(formulas_in(path), wanted))
                    return {*entry, path.filename().string(), is_stand_in && !file.empty()};
            } catch (const InputError&) {
                if (!is_stand_in) throw;
            }
        }
    }
    throw InputError(
        fmt::format("its formula {}{} is not {}", in_quotes(name), file.empty() ? "" : " of " + in_quotes(file),
                    par_file_.empty() ? "in the text" : "in this file, beside it or in a formula folder next to it"));
}

std::optional<fs::path> FractintLibrary::map(std::string_view file) const {
    const auto found = std::ranges::find(files(), wanted_file_name(file, ".map"), lower_file_name);
    return found != files().end() ? std::optional(*found) : std::nullopt;
}

}  // namespace hadal
