#include "render/io/fractint/entry_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "render/io/fractint/entries.hpp"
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
    return {scene};
}

}  // namespace

struct EntryFile::Contents {
    Kind kind;
    std::vector<FractintEntry> entries;
    std::vector<std::string> names;
};

EntryFile::EntryFile(Kind kind, std::string_view text, const std::filesystem::path& /*path*/) {
    std::vector<FractintEntry> entries = fractint_entries(text);
    if (entries.empty()) throw InputError(fmt::format("it has no {} of the form Name {{ ... }}", entry_noun(kind)));
    std::vector<std::string> names;
    names.reserve(entries.size());
    for (const FractintEntry& entry : entries) names.push_back(palette_name(entry.name));
    contents_ = std::make_shared<const Contents>(kind, std::move(entries), std::move(names));
}

EntryFile::Kind EntryFile::kind() const { return contents_->kind; }

const std::vector<std::string>& EntryFile::names() const { return contents_->names; }

SceneFile EntryFile::open(size_t index) const { return formula_at_home(contents_->entries.at(index)); }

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

}  // namespace hadal
