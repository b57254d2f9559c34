#include "render/io/toml_reader.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "render/io/lines.hpp"
#include "render/scene/scene_number.hpp"

namespace hadal {

struct TomlValue::Place {
    const toml::node& node;
    std::string path;  // such as "view.zoom"
    std::string_view document;
};

namespace {

TomlValue child_of(const TomlValue::Place& parent, const toml::node& node, std::string_view key) {
    std::string path = parent.path + (parent.path.empty() || key.empty() ? "" : ".") + std::string(key);
    return TomlValue(std::make_shared<TomlValue::Place>(TomlValue::Place{node, std::move(path), parent.document}));
}

// The number typed at `position`, whose column counts code points. toml++ keeps only the nearest double.
std::string typed_number(std::string_view document, toml::source_position position) {
    size_t at = 0;
    for (toml::source_index line = 1; line < position.line; ++line) at = document.find('\n', at) + 1;
    for (toml::source_index column = 1; column < position.column; ++column) {
        ++at;
        while ((document.at(at) & 0xc0) == 0x80) ++at;
    }
    std::string number(document.substr(at, document.find_first_of(" \t\n,]}#", at) - at));
    std::erase(number, '_');
    return number;
}

// Of a line such as `text = "0.5 z"`, what follows the string, in which no key can stand. Any other line is left whole,
// as is one that might end a literal string of several lines.
std::string_view after_string_value(std::string_view line) {
    size_t at = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz =");
    if (at == std::string_view::npos || line[at] != '"' || line.find("'''") != std::string_view::npos) return line;
    for (++at; at < line.size() && line[at] != '"';) at += line[at] == '\\' ? 2 : 1;
    return line.substr(std::min(at, line.size()));
}

toml::table parse_toml(std::string_view text) {
    // toml++ recurses once for each dot of a key, without a limit; 40,000 overflow the stack. A key lies on one line,
    // and tables nest only 256 deep, so the dots of short lines do no harm.
    constexpr int most_dots = 15'000;
    constexpr int harmless_dots = 32;
    ptrdiff_t dots = 0;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        const ptrdiff_t own = std::ranges::count(after_string_value(text.substr(start, end - start)), '.');
        dots += own > harmless_dots ? own : 0;
    }
    if (dots > most_dots) throw InputError(fmt::format("TOML with over {} dots", most_dots));
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const bool in_number = error.description().find("floating-point") != std::string_view::npos;
        throw InputError(fmt::format("line {}: not TOML: {}{}", error.source().begin.line, error.description(),
                                     in_number ? "; very long or large numbers go in quotes" : ""));
    }
}

}  // namespace

void TomlValue::allow_keys(const std::vector<std::string_view>& keys) const {
    if (!place_->node.is_table()) refuse("should be a table");
    for (const auto& [key, node] : *place_->node.as_table()) {
        const std::string_view name = key.str();
        if (std::ranges::any_of(keys, [&](std::string_view known) { return same_name(known, name); })) continue;
        child_of(*place_, node, name).refuse(fmt::format("unknown key; those here are {}", fmt::join(keys, ", ")));
    }
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
    if (!place_->node.is_table()) refuse("should be a table");
    std::optional<TomlValue> found;
    for (const auto& [name, node] : *place_->node.as_table()) {
        if (!same_name(name.str(), key)) continue;
        if (found) found->refuse("is given twice");
        found = child_of(*place_, node, key);
    }
    return found;
}

TomlValue TomlValue::at(std::string_view key) const {
    require(key);
    return *find(key);
}

void TomlValue::require(std::string_view key) const {
    if (!find(key)) refuse(in_quotes(key) + " is missing");
}

std::vector<TomlValue> TomlValue::list(size_t least, size_t most) const {
    const toml::array* array = place_->node.as_array();
    if (array == nullptr || array->size() < least || array->size() > most) {
        refuse(fmt::format("should be a list of {}{} items", least, least == most ? "" : fmt::format(" to {}", most)));
    }
    std::vector<TomlValue> items;
    for (const toml::node& node : *array) items.push_back(child_of(*place_, node, ""));
    return items;
}

bool TomlValue::is_list() const { return place_->node.is_array(); }

std::string TomlValue::text() const {
    if (!place_->node.is_string()) refuse("should be text in quotes");
    return place_->node.as_string()->get();
}

bool TomlValue::flag() const {
    if (!place_->node.is_boolean()) refuse("should be true or false, without quotes");
    return place_->node.as_boolean()->get();
}

double TomlValue::real() const {
    if (const auto* value = place_->node.as_floating_point()) return value->get();
    const std::string number = number_text();
    return with_context(where(), [&] { return parse_real(number); });
}

int64_t TomlValue::whole(int64_t least, int64_t most) const {
    const std::string number = number_text();
    return with_context(where(), [&] { return parse_whole(number, least, most); });
}

double TomlValue::number(const SceneNumber& number) const {
    if (!number.is_whole()) return real();
    const std::string typed = number_text();
    return with_context(where(), [&] { return parse_number(typed, number); });
}

Decimal TomlValue::decimal() const {
    const std::string number = number_text();
    return with_context(where(), [&] { return Decimal::parse(number); });
}

void TomlValue::refuse(std::string_view reason) const { throw InputError(fmt::format("{}: {}", where(), reason)); }

std::string TomlValue::where() const {
    return fmt::format("line {}{}{}", place_->node.source().begin.line, place_->path.empty() ? "" : ", ", place_->path);
}

std::string TomlValue::number_text() const {
    const toml::node& node = place_->node;
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (node.is_floating_point()) return typed_number(place_->document, node.source().begin);
    if (!node.is_string()) refuse("should be a number");
    return node.as_string()->get();
}

void read_toml(std::string_view text, const std::function<void(const TomlValue&)>& read) {
    const std::string document = tidied(text);
    const toml::table top = parse_toml(document);
    if (top.empty()) throw InputError("the file is empty");
    read(TomlValue(std::make_shared<TomlValue::Place>(TomlValue::Place{top, "", document})));
}

std::string toml_string(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return replaced(replaced(out.str(), "\u00a0", "\\u00a0"), "\ufeff", "\\ufeff");  // or reading would tidy them
}

}  // namespace hadal
