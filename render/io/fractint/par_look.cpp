#include "render/io/fractint/par_look.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/color/bands.hpp"
#include "render/io/fractint/par_modes.hpp"
#include "render/io/input_file.hpp"
#include "render/io/palette/palette_formats.hpp"
#include "render/io/palette/palette_table.hpp"

namespace hadal {
namespace {

using DacColor = std::array<int, 3>;  // red, green and blue; the VGA's have 6 bits

Srgb8 from_eight_bits(DacColor color) {
    return {static_cast<uint8_t>(color[0]), static_cast<uint8_t>(color[1]), static_cast<uint8_t>(color[2])};
}

Srgb8 from_six_bits(DacColor color) {
    for (int& part : color) part = part * 4 + part / 16;
    return from_eight_bits(color);
}

// The 16 colours of the EGA, 16 greys, nine circles of 24 hues from blue by way of red, and black.
std::vector<Srgb8> vga_colors() {
    std::vector<Srgb8> colors;
    for (int i = 0; i < 16; ++i) {
        const auto part = [&](int bit) { return 42 * (i / bit % 2) + 21 * (i / 8); };
        colors.push_back(from_six_bits({part(4), i == 6 ? 21 : part(2), part(1)}));
    }
    for (const int grey : {0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63})
        colors.push_back(from_six_bits({grey, grey, grey}));
    constexpr std::array<std::array<int, 5>, 9> circles{{{0, 16, 31, 47, 63},
                                                         {31, 39, 47, 55, 63},
                                                         {45, 49, 54, 58, 63},
                                                         {0, 7, 14, 21, 28},
                                                         {14, 17, 21, 24, 28},
                                                         {20, 22, 24, 26, 28},
                                                         {0, 4, 8, 12, 16},
                                                         {8, 10, 12, 14, 16},
                                                         {11, 12, 13, 15, 16}}};
    for (const auto& levels : circles) {
        const auto part = [&](int hue) { return levels[std::clamp(std::min(hue % 24, 16 - hue % 24), 0, 4)]; };
        for (int hue = 0; hue < 24; ++hue) colors.push_back(from_six_bits({part(hue), part(hue + 16), part(hue + 8)}));
    }
    colors.resize(band_entries);
    return colors;
}

// Takes three characters of 6 bits each from `text`, or Iterated Dynamics' #rrggbb.
DacColor take_dac_color(std::string_view& text) {
    constexpr std::string_view digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_`abcdefghijklmnopqrstuvwxyz";
    const std::string_view word = text.substr(0, text.starts_with('#') ? 7 : 3);
    text.remove_prefix(word.size());
    if (const auto hex = word.size() == 7 ? color_from_hex(std::string(word.substr(1))) : std::nullopt)
        return {hex->red, hex->green, hex->blue};
    if (word.size() != 3 || word.find_first_not_of(digits) != std::string_view::npos)
        throw InputError(in_quotes(word) + " is not a colour");
    const auto part = [&](size_t i) { return static_cast<int>(digits.find(word[i])); };
    return {part(0), part(1), part(2)};
}

// <n> stands for n colours that blend evenly from the one before it to the one after.
std::vector<Srgb8> decoded_colors(std::string_view text) {
    const bool is_hex = text.find('#') != std::string_view::npos;
    std::vector<DacColor> colors;
    while (!text.empty() && colors.size() <= band_entries) {
        int steps = 1;
        if (const size_t end = text.find('>'); text.starts_with('<') && end < text.size() - 1 && !colors.empty()) {
            steps += static_cast<int>(parse_whole(text.substr(1, end - 1), 0, band_entries));
            text.remove_prefix(end + 1);
        }
        const DacColor to = take_dac_color(text);
        const DacColor from = colors.empty() ? to : colors.back();
        for (int step = 1; step <= steps; ++step) {
            const auto part = [&](size_t i) { return (step * to[i] + (steps - step) * from[i] + steps / 2) / steps; };
            colors.push_back({part(0), part(1), part(2)});
        }
    }
    if (colors.size() > band_entries) throw InputError(fmt::format("there are over {}", band_entries));
    colors.resize(band_entries, {40, 40, 40});
    std::vector<Srgb8> result;
    std::ranges::transform(colors, std::back_inserter(result), is_hex ? from_eight_bits : from_six_bits);
    return result;
}

std::vector<Srgb8> colors_in_map(const std::filesystem::path& path) {
    const PaletteFile file = with_context(path.filename().string(), [&] {
        const std::string text = read_text(open_input(path).get());
        return palette_from_color_map(without_dos_padding(text));
    });
    std::vector<Srgb8> colors;
    for (const Stop& stop : file.palettes.front().stops) colors.push_back(stop.color);
    colors.resize(band_entries, from_six_bits({40, 40, 40}));
    return colors;
}

std::vector<Srgb8> par_colors(const ParSettings& settings, const FractintLibrary& library,
                              std::vector<std::string>& left_out) {
    const ParSetting* setting = settings.find("colors");
    if (setting != nullptr && !setting->value.starts_with('@'))
        return with_context("colors", [&] { return decoded_colors(setting->value); });
    if (setting == nullptr) setting = settings.find("map");
    if (setting == nullptr) return vga_colors();
    const std::string_view name = trimmed(setting->value, "@");
    if (const auto path = library.map(name)) return colors_in_map(*path);
    if (!same_name(name, "default.map")) left_out.push_back("the map " + in_quotes(name) + " (not found)");
    return vga_colors();
}

int64_t par_logmap(const ParSettings& settings, std::vector<std::string>& left_out) {
    const ParSetting* setting = settings.find("logmap");
    if (setting == nullptr || !setting->is_on()) return 0;
    const std::string word = settings.word("logmap");
    const int64_t logmap =
        word.starts_with('y') ? 1 : (word.starts_with('o') ? -1 : setting->whole(-INT32_MAX, INT32_MAX));
    // Fractint then takes the lowest count on the screen's edge.
    if (std::abs(logmap) == 2 || settings.word("logmode") == "auto")
        left_out.emplace_back("the automatic start of logmap");
    return logmap;
}

// The entry that `inside=` or `outside=` gives by number.
std::optional<size_t> numbered_entry(const ParSetting* setting) {
    if (setting == nullptr || setting->value.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
    const int64_t number = setting->whole(0, INT32_MAX);
    return number == 0 ? 0 : (number - 1) % (band_entries - 1) + 1;
}

}  // namespace

Palette par_palette(const ParSettings& settings, const FractintLibrary& library, std::vector<std::string>& left_out) {
    const std::vector<Srgb8> colors = par_colors(settings, library, left_out);
    return {.name = "", .stops = evenly_spaced(colors), .inside = colors.front()};
}

Look par_look(const ParSettings& settings, Palette palette, int64_t limit, const ParType& type,
              std::vector<std::string>& left_out) {
    Look look;
    look.curve = Curve::bands;
    look.bands = {type.shift, par_logmap(settings, left_out), limit, settings.version() < 2002};
    const auto color_of_count = [&](int64_t count) {
        return palette.stops[BandScale(look.bands).entry(count - type.shift)].color;
    };

    const std::optional<int64_t> top = potential_top(settings);
    const std::string inside = settings.word("inside");
    if (inside.empty()) {
        palette.inside = palette.stops[1].color;
    } else if (const auto entry = numbered_entry(settings.find("inside"))) {
        palette.inside = palette.stops[*entry].color;
    } else if (top) {
        palette.inside = color_of_count(std::clamp<int64_t>(*top, 1, band_entries - 1));
    } else if (inside == "maxiter" || inside == "-1") {
        palette.inside = color_of_count(limit);
    } else if (mode_of(settings, "inside").empty()) {
        left_out.push_back("inside=" + inside);
    }

    const std::optional<size_t> plain = top ? std::nullopt : numbered_entry(settings.find("outside"));
    const std::string outside = settings.word("outside", "iter");
    if (!top && !plain && outside != "iter" && outside != "-1" && mode_of(settings, "outside").empty())
        left_out.push_back("outside=" + outside);
    Palette of_modes = palette;
    // Since Fractint 19.3, a logmap gives a mode's 0 the colour of 1.
    if (has_modes(settings) && look.bands.logmap != 0 && settings.version() > 1920)
        of_modes.stops[0].color = palette.stops[1].color;
    for (Layer& layer : par_mode_layers(settings, type, plain.has_value(), left_out)) {
        if (plain) layer.gradient = Gradient{of_modes, Curve::bands};
        look.layers.push_back(std::move(layer));
    }
    palette.stops = plain ? std::vector<Stop>{{0, palette.stops[*plain].color}} : of_modes.stops;
    look.palette = std::move(palette);
    return look;
}

}  // namespace hadal
