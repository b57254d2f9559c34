// Entries of the form `name { gradient: index=0 color=255 ... opacity: ... }`. Lines may break between any two items.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "render/color/gradient.hpp"
#include "render/io/lines.hpp"
#include "render/io/palette/palette_formats.hpp"

namespace hadal {
namespace {

constexpr size_t max_gradients = 10'000;
constexpr int64_t ugr_places = 400;  // in one turn

// Takes a text in quotes, a brace, an equals sign, or a word. Empty at a comment or the line's end.
std::string_view take_token(std::string_view& rest) {
    rest = trimmed(rest);
    if (rest.empty() || rest.front() == ';') return {};
    size_t size = std::max<size_t>(rest.find_first_of(" \t{}=;"), 1);
    if (rest.front() == '"') size = std::min(rest.find('"', 1), rest.size()) + 1;
    const std::string_view token = rest.substr(0, size);
    rest.remove_prefix(token.size());
    return token;
}

size_t place_of(const Stop& stop) { return static_cast<size_t>(std::lround(stop.position * ugr_places)); }

// Colours and opacities have stops of their own. Each stop takes what it lacks from the other curve, at its place.
void add_opacities(Palette& palette, std::vector<Stop> opacities) {
    if (std::ranges::all_of(opacities, [](const Stop& stop) { return stop.opacity == 1; })) return;
    std::ranges::stable_sort(opacities, {}, &Stop::position);
    const std::vector<Srgb> color_at = sample_gradient(palette, ugr_places);
    const std::vector<float> opacity_at = sample_opacity({"", opacities, {}}, ugr_places);
    std::vector<Stop>& stops = palette.stops;
    for (Stop& stop : stops) stop.opacity = opacity_at[place_of(stop)];
    for (const Stop& stop : opacities) {
        if (std::ranges::count(stops, stop.position, &Stop::position) == 0 && stops.size() < max_stops)
            stops.push_back({stop.position, to_srgb8(color_at[place_of(stop)]), stop.opacity});
    }
    for (Stop& stop : stops) stop.opacity = std::round(stop.opacity * 1e4) / 1e4;
    std::ranges::stable_sort(stops, {}, &Stop::position);
}

class UgrReader {
public:
    void read(std::string_view line) {
        if (!inside_ && !line.starts_with(';') && !line.starts_with('{')) {
            name_ = line.substr(0, line.find('{'));
            line.remove_prefix(name_.size());
        }
        for (std::string_view token = take_token(line); !token.empty(); token = take_token(line)) take(token);
    }

    PaletteFile finish() {
        if (inside_) throw InputError(fmt::format("the file ends inside the gradient {}", in_quotes(entry_.name)));
        if (palettes_.empty()) throw InputError("it holds no gradient");
        return {std::move(palettes_)};
    }

private:
    void take(std::string_view token) {
        if (token == "{") {
            if (inside_) throw InputError(fmt::format("the gradient {} has no '}}'", in_quotes(entry_.name)));
            entry_ = {palette_name(name_), {}, {}};
            opacities_.clear();
            inside_ = in_colors_ = true;
        } else if (!inside_) {
            return;
        } else if (token == "}") {
            close_entry();
        } else if (token == "=") {
            wants_value_ = true;
        } else if (std::exchange(wants_value_, false)) {
            set(trimmed(token, "\","));
        } else if (token.ends_with(':')) {
            if (in_colors_ && index_) throw InputError("an index has no color");
            in_colors_ = same_name(token, "gradient:");
            index_.reset();
        } else {
            key_ = token;
        }
    }

    void set(std::string_view value) {
        if (!in_colors_) return set_opacity(value);
        if (same_name(key_, "title") && !trimmed(value).empty()) entry_.name = palette_name(value);
        if (same_name(key_, "index")) {
            if (index_) throw InputError("an index has no color");
            index_ = parse_whole(value, INT32_MIN, INT32_MAX);
        }
        if (!same_name(key_, "color")) return;
        if (!index_) throw InputError("a color has no index");
        if (entry_.stops.size() == max_stops)
            throw InputError(fmt::format("a gradient has over {} colours", max_stops));
        const int64_t bgr = parse_whole(value, 0, UINT32_MAX);
        entry_.stops.push_back(
            {take_position(),
             {static_cast<uint8_t>(bgr), static_cast<uint8_t>(bgr >> 8), static_cast<uint8_t>(bgr >> 16)}});
    }

    void set_opacity(std::string_view value) {
        if (same_name(key_, "index")) index_ = parse_whole(value, INT32_MIN, INT32_MAX);
        if (!same_name(key_, "opacity")) return;
        if (!index_) throw InputError("an opacity has no index");
        if (opacities_.size() == max_stops)
            throw InputError(fmt::format("a gradient has over {} opacities", max_stops));
        opacities_.push_back({take_position(), {}, std::clamp(parse_real(value) / 255, 0.0, 1.0)});
    }

    double take_position() {
        const int64_t index = std::exchange(index_, {}).value_or(0);
        return static_cast<double>((index % ugr_places + ugr_places) % ugr_places) / ugr_places;
    }

    // An entry without colours is a comment.
    void close_entry() {
        if (in_colors_ && index_) throw InputError("an index has no color");
        index_.reset();
        inside_ = wants_value_ = false;
        if (entry_.stops.empty()) return;
        if (palettes_.size() == max_gradients) throw InputError(fmt::format("over {} gradients", max_gradients));
        std::ranges::stable_sort(entry_.stops, {}, &Stop::position);
        add_opacities(entry_, opacities_);
        palettes_.push_back(std::exchange(entry_, {}));
    }

    std::vector<Palette> palettes_;
    Palette entry_;
    std::vector<Stop> opacities_;  // of the entry; their colours do not count
    std::string name_;             // the last text outside braces
    std::string key_;
    std::optional<int64_t> index_;  // waiting for its colour or opacity
    bool inside_ = false;
    bool in_colors_ = false;  // the opacity section has indices too
    bool wants_value_ = false;
};

}  // namespace

bool looks_like_ugr(std::string_view text) {
    return text.find('{') != std::string_view::npos && text.find("index=") != std::string_view::npos &&
           text.find("color=") != std::string_view::npos;
}

PaletteFile palettes_from_ugr(std::string_view text) {
    UgrReader reader;
    for (const Line& line : lines_of(text)) line.read([&] { reader.read(line.text); });
    return reader.finish();
}

}  // namespace hadal
