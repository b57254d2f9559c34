#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "render/io/lines.hpp"
#include "render/io/palette/palette_formats.hpp"

namespace hadal {
namespace {

constexpr std::string_view separators = " \t,;";
constexpr size_t fractint_colors = 256;

bool is_comment(const Line& line) {
    return line.text.starts_with('#') || line.text.starts_with(';') || line.text.starts_with("//");
}

bool is_numeric(std::string_view word) {
    return word.find_first_not_of("0123456789+-.") == std::string_view::npos &&
           word.find_first_of("0123456789") != std::string_view::npos;
}

bool starts_with_number(const Line& line) {
    const size_t digit = line.text.find_first_of("0123456789");
    return digit == 0 || (digit == 1 && is_numeric(line.text.substr(0, 2)));
}

// Unlike a title or a note that starts with a number, such as "16 blues, 1994".
bool could_be_color(const Line& line) {
    const auto words = words_of(line.text, separators);
    return starts_with_number(line) && words.size() >= 2 && is_numeric(words[1]);
}

// A note may touch the last number, as in "255(white)". One letter may be a mistyped digit.
std::string_view without_note(std::string_view word) {
    const size_t end = word.find_first_not_of("0123456789+-.");
    const bool one_letter = end + 1 == word.size() && std::isalpha(static_cast<unsigned char>(word.back())) != 0;
    return end == 0 || one_letter ? word : word.substr(0, end);
}

// Whatever follows the third number is a comment or a name. Programs that scale a channel by 256 write that for full.
Srgb8 parse_color(std::string_view text) {
    const auto words = words_of(text, separators);
    if (words.size() < 3) throw InputError(in_quotes(text) + " is not three numbers: red, green and blue");
    const auto part = [&](size_t i) {
        const std::string_view word = i < 2 ? words[i] : without_note(words[i]);
        return static_cast<uint8_t>(word == "256" ? 255 : parse_whole(word, 0, 255));
    };
    return {part(0), part(1), part(2)};
}

bool starts_with_color(const Line& line) {
    const auto words = words_of(line.text, separators);
    const auto is_part = [](std::string_view word) {
        return word.size() <= 3 && word.find_first_not_of("0123456789+") == std::string_view::npos;
    };
    return words.size() >= 3 && is_part(words[0]) && is_part(words[1]) && is_part(without_note(words[2]));
}

}  // namespace

bool looks_like_color_map(std::string_view text) {
    const std::vector<Line> lines = lines_of(text);
    const auto first = std::ranges::find_if_not(lines, is_comment);
    if (first == lines.end()) return false;
    if (!starts_with_color(*first)) return same_name(first->text, "GIMP Palette");
    // "0,285; 0,01" is a place with decimal commas.
    const auto words = words_of(first->text, separators);
    const auto gap_after = [&](size_t i) { return std::string_view(words[i].end(), words[i + 1].begin()); };
    return gap_after(0) != "," || gap_after(1) == ",";
}

PaletteFile palette_from_color_map(std::string_view text) {
    Palette palette;
    std::vector<Srgb8> colors;
    const Line* prose = nullptr;  // after the first colour; it may end the file, but not hide a colour
    const std::vector<Line> lines = lines_of(text);
    const bool is_gimp = !lines.empty() && same_name(lines.front().text, "GIMP Palette");
    for (const Line& line : lines) {
        if (is_comment(line) || colors.size() > max_stops) continue;
        // Fractint reads 256 lines, so authors put anything after them. Other programs' maps go on with more colours.
        if (!is_gimp && colors.size() == fractint_colors && !starts_with_color(line)) break;
        if (colors.empty() || prose != nullptr ? could_be_color(line) : starts_with_number(line)) {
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
    return {.palettes = {palette}};
}

}  // namespace hadal
