#include "render/io/palette/palette_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "render/io/palette/palettes.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

std::vector<Stop> read_stops(const TomlValue& list) {
    std::vector<Stop> stops;
    for (const TomlValue& item : list.list(1, max_stops)) {
        const std::vector<TomlValue> parts = item.list(2, 3);
        const Stop stop{parts[0].real(), read_color(parts[1]), parts.size() > 2 ? parts[2].real() : 1};
        for (const PartNumber<Stop>& number : numbers_of<Stop>()) require_in_range(item, number, stop.*number.member);
        stops.push_back(stop);
    }
    std::ranges::stable_sort(stops, {}, &Stop::position);
    return stops;
}

}  // namespace

void require_in_range(const TomlValue& place, const SceneNumber& number, double value) {
    if (value >= number.least && value <= number.most) return;
    place.refuse(fmt::format("{} must be from {:g} to {:g}", number.title, number.least, number.most));
}

std::optional<Srgb8> color_from_hex(std::string digits) {
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    uint32_t rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) return std::nullopt;
    return Srgb8{static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb)};
}

Srgb8 read_color(const TomlValue& value) {
    std::string digits = value.text();
    std::erase(digits, ' ');
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (const std::optional<Srgb8> color = color_from_hex(digits)) return *color;
    value.refuse(in_quotes(value.text()) + " is not a colour such as \"#ff8800\"");
}

std::string color_text(Srgb8 color) {
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", color.red, color.green, color.blue);
}

Palette read_palette(const TomlValue& table) {
    table.allow_keys({"name", "follows_limit", "inside", "stops"});
    Palette palette;
    if (const auto stops = table.find("stops")) {
        const auto name = table.find("name");
        palette.name = name ? name->text() : "Custom";
        palette.stops = read_stops(*stops);
    } else {
        palette = table.at("name").choice(builtin_palettes(), "palette");
    }
    if (const auto value = table.find("follows_limit")) palette.follows_limit = value->flag();
    if (const auto value = table.find("inside")) palette.inside = read_color(*value);
    return palette;
}

std::string palette_keys(const Palette& palette) {
    std::string text = fmt::format("name = {}\nfollows_limit = {}\ninside = {}\nstops = [\n", toml_string(palette.name),
                                   palette.follows_limit, color_text(palette.inside));
    for (const Stop& stop : palette.stops) {
        text += fmt::format("    [{}, {}{}],\n", stop.position, color_text(stop.color),
                            stop.opacity == 1 ? "" : fmt::format(", {}", stop.opacity));
    }
    return text + "]\n";
}

}  // namespace hadal
