#include <fmt/core.h>

#include <algorithm>

#include "render/io/foreign.hpp"
#include "render/io/lines.hpp"
#include "render/io/palette_formats.hpp"

namespace hadal {
namespace {

constexpr std::string_view separators = " \t,;";

bool is_comment(const Line& line) { return line.text.starts_with('#') || line.text.starts_with(';'); }

bool is_numeric(std::string_view word) {
    return word.find_first_not_of("0123456789+-.") == std::string_view::npos &&
           word.find_first_of("0123456789") != std::string_view::npos;
}

bool starts_with_number(const Line& line) {
    const size_t digit = line.text.find_first_of("0123456789");
    return digit == 0 || (digit == 1 && is_numeric(line.text.substr(0, 2)));
}

// Whatever follows the third number is a comment or a name.
Color parse_color(std::string_view text) {
    const auto words = words_of(text.substr(0, text.find('#')), separators);
    if (words.size() < 3) throw InputError(in_quotes(text) + " is not three numbers: red, green and blue");
    const auto part = [&](size_t i) { return static_cast<uint8_t>(parse_whole(words[i], 0, 255)); };
    return {part(0), part(1), part(2)};
}

}  // namespace

bool looks_like_color_map(std::string_view text) {
    const std::vector<Line> lines = lines_of(text);
    const auto first = std::ranges::find_if_not(lines, is_comment);
    if (first == lines.end()) return false;
    const auto words = words_of(first->text, separators);
    const auto is_part = [](std::string_view word) { return word.size() <= 3 && is_numeric(word); };
    return same_name(first->text, "GIMP Palette") ||
           (words.size() >= 3 && std::all_of(words.begin(), words.begin() + 3, is_part));
}

SceneFile palette_from_color_map(std::string_view text) {
    Palette palette;
    std::vector<Color> colors;
    const Line* prose = nullptr;  // after the first colour; it may end the file, but not hide a colour
    const std::vector<Line> lines = lines_of(text);
    for (const Line& line : lines) {
        if (is_comment(line) || colors.size() > max_stops) continue;
        if (starts_with_number(line)) {
            if (prose != nullptr) {
                throw InputError(fmt::format("line {}: {} is not a colour", prose->number, in_quotes(prose->text)));
            }
            colors.push_back(line.read([&] { return parse_color(line.text); }));
        } else if (!colors.empty()) {
            prose = &line;
        } else if (const size_t colon = line.text.find(':');
                   colon != std::string::npos && same_name(line.text.substr(0, colon), "Name")) {
            palette.name = palette_name(line.text.substr(colon + 1));
        }
    }
    palette.stops = evenly_spaced(colors);
    return palettes_alone({palette});
}

}  // namespace hadal
