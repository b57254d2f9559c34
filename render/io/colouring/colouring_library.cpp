#include "render/io/colouring/colouring_library.hpp"

#include <algorithm>

#include "embedded/colourings.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/layer_table.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

std::optional<ParameterNote::Range> range_in(std::string_view text) try {
    auto words = words_of(text);
    const bool whole = !words.empty() && same_name(words.front(), "whole");
    if (whole) words.erase(words.begin());
    if (words.size() != 3 || !same_name(words[1], "to")) return std::nullopt;
    const ParameterNote::Range range{parse_real(words[0]), parse_real(words[2]), whole};
    constexpr double narrowest = 1 / largest_on_slider;
    const bool usable = range.most - range.least >= narrowest && -range.least <= largest_on_slider &&
                        range.most <= largest_on_slider && (range.least <= 0 || range.least >= narrowest);
    return usable ? std::optional(range) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;  // it is prose, such as "near to far"
}

ParameterNote note_in(std::string_view comment) {
    const size_t colon = std::min(comment.find(':'), comment.size());
    const std::optional<ParameterNote::Range> range = range_in(comment.substr(0, colon));
    if (range) comment.remove_prefix(std::min(colon + 1, comment.size()));
    return {range, std::string(trimmed(comment))};
}

}  // namespace

const std::vector<Layer>& colouring_library() {
    static const std::vector<Layer> library = [] {
        std::vector<Layer> list;
        read_toml(embedded::colourings(), [&](const TomlValue& top) {
            for (const TomlValue& entry : top.at("colourings").list(1, SIZE_MAX)) list.push_back(read_layer(entry));
        });
        return list;
    }();
    return library;
}

std::string summary_of(const TypedColouring& colouring) {
    const std::string_view text = colouring.text();
    return text.starts_with('#') ? std::string(trimmed(text.substr(0, text.find('\n')), "# \t\r")) : "";
}

ParameterNote note_on(const TypedColouring& colouring, std::string_view parameter) {
    for (const Line& line : lines_of(colouring.text())) {
        const std::string_view text = line.text;
        const size_t comment = text.find('#');
        if (comment == std::string_view::npos) continue;
        const std::string declared = lower_case(line.text.substr(0, std::min(text.find('='), comment)));
        const auto words = words_of(declared);
        if (words.size() == 2 && words[0] == "param" && words[1] == parameter) return note_in(text.substr(comment + 1));
    }
    return {};
}

}  // namespace hadal
