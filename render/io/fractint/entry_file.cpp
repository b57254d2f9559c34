#include "render/io/fractint/entry_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/formula/parse.hpp"
#include "render/io/fractint/par.hpp"
#include "render/io/fractint/par_settings.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/looks.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

std::string some_entry_names(const std::vector<std::string>& all) {
    constexpr size_t most = 8;
    std::vector<std::string> names;
    for (size_t i = 0; i < std::min(all.size(), most); ++i) names.push_back(in_quotes(all[i]));
    if (all.size() > most) names.push_back(fmt::format("{} more", all.size() - most));
    return listed(names, " and ");
}

std::string_view entry_noun(EntryFile::Kind kind) {
    return kind == EntryFile::Kind::formulas ? "formula" : "parameter set";
}

SceneFile formula_at_home(const FractintEntry& entry) {
    Scene scene = default_scene();
    set_typed(scene.formula, formula_of(entry));
    scene.view = home_view(scene.formula);
    return {.scene = scene, .left_out = left_out_of_fractint(entry.body)};
}

// A .par file may also hold formulas, L-systems and the like, with a prefix such as "frm:". A mail may leave that out.
bool is_listed_in_par(const FractintEntry& entry) {
    const std::string name = lower_case(entry.name);
    if (name.starts_with("frm:") || name.starts_with("ifs:") || name.starts_with("lsys:")) return false;
    return !entry.is_closed || is_parameter_set(entry.body);
}

}  // namespace

struct EntryFile::Contents {
    Contents(Kind of_kind, std::vector<FractintEntry> listed, const std::filesystem::path& path,
             std::vector<FractintEntry> others)
        : kind(of_kind), entries(std::move(listed)), library(path, std::move(others)) {
        for (const FractintEntry& entry : entries) names.push_back(palette_name(entry.name));
    }

    Kind kind;
    std::vector<FractintEntry> entries;
    std::vector<std::string> names;
    FractintLibrary library;
};

EntryFile::EntryFile(Kind kind, std::string_view text, const std::filesystem::path& path) {
    std::vector<FractintEntry> entries;
    std::vector<FractintEntry> others;
    for (FractintEntry& entry : fractint_entries(text)) {
        auto& list = kind == Kind::formulas || is_listed_in_par(entry) ? entries : others;
        list.push_back(std::move(entry));
    }
    if (entries.empty()) throw InputError(fmt::format("it has no {} of the form Name {{ ... }}", entry_noun(kind)));
    contents_ = std::make_shared<const Contents>(kind, std::move(entries), path, std::move(others));
}

EntryFile::Kind EntryFile::kind() const { return contents_->kind; }

const std::vector<std::string>& EntryFile::names() const { return contents_->names; }

SceneFile EntryFile::open(size_t index) const {
    const FractintEntry& entry = contents_->entries.at(index);
    return kind() == Kind::formulas ? formula_at_home(entry) : scene_of_parameter_set(entry, contents_->library);
}

size_t EntryFile::index_of(const std::optional<std::string>& name) const {
    if (!name) {
        if (names().size() == 1) return 0;
        throw InputError(fmt::format("it has {} {}s, so add #NAME to choose among {}", names().size(),
                                     entry_noun(kind()), some_entry_names(names())));
    }
    const std::string wanted = lower_case(std::string(trimmed(*name)));
    for (size_t index = 0; index < names().size(); ++index) {
        if (lower_case(names()[index]) == wanted) return index;
    }
    for (size_t index = 0; index < names().size(); ++index) {
        if (std::to_string(index + 1) == wanted) return index;
    }
    throw InputError(
        fmt::format("it has no {} {}, only {}", entry_noun(kind()), in_quotes(*name), some_entry_names(names())));
}

bool looks_like_par(std::string_view text) {
    const std::string lower = lower_case(std::string(text));
    const auto has = [&](std::string_view sign) { return lower.find(sign) != std::string::npos; };
    return has("{") && (has("center-mag=") || has("corners=") || (has("reset") && has("type="))) &&
           std::ranges::any_of(fractint_entries(text), is_listed_in_par);
}

}  // namespace hadal
