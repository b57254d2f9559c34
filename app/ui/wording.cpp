#include "app/ui/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/workspace/workspace.hpp"

#include "render/io/scene/formula_library.hpp"

namespace hadal {
namespace {

constexpr int most_places = 15;  // of a position

// Joins two numbers in ASCII into one complex number with real minus signs.
std::string joined(std::string_view re, std::string_view im) {
    const auto size_of = [](std::string_view number) { return number.substr(number.starts_with('-') ? 1 : 0); };
    return fmt::format("{}{} {} {}i", re.starts_with('-') ? "−" : "", size_of(re), im.starts_with('-') ? "−" : "+",
                       size_of(im));
}

}  // namespace

std::string with_prefix(double value) {
    constexpr std::array<std::string_view, 7> prefixes{"", " k", " M", " G", " T", " P", " E"};
    size_t index = 0;
    for (; value >= 999.5 && index + 1 < prefixes.size(); ++index) value /= 1000;
    return fmt::format("{:.3g}{}", value, prefixes.at(index));
}

std::string percent_text(double share) {
    return share < 0.001 ? "under 0.1%" : fmt::format("{:.{}f}%", share * 100, share < 0.0095 ? 1 : 0);
}

std::string complex_text(const Point& point, int places) {
    return joined(point.re.rounded(places).to_string(), point.im.rounded(places).to_string());
}

std::string position_text(const View& view, Size size, Vec2 position) {
    if (const int places = pixel_places(view, size); places <= most_places) {
        return complex_text(point_at(view, size, position), places);
    }
    const Vec2 offset = screen_axes(view) * (position - Vec2{size.width / 2.0, size.height / 2.0});
    const WideDouble pixel = pixel_size(view, size);
    return fmt::format("centre + ({})", joined(editable(pixel * offset.x, 3), editable(pixel * offset.y, 3)));
}

std::string formula_title(const Formula& formula) {
    if (formula.typed) {
        constexpr size_t longest_title = 22;
        const std::string& text = formula.typed->text();
        const bool one_line = std::ranges::none_of(text, [](unsigned char byte) { return byte < ' '; });
        if (one_line && text.size() <= longest_title) return text;
        const LibraryFormula* entry = find_in_library(formula);
        return entry != nullptr ? entry->name : "Typed formula";
    }
    const Step& step = formula.steps.front();
    const Family* family = sole_family(formula.steps);
    if (formula.steps.size() > 1) return fmt::format("Hybrid of {} steps", formula.steps.size());
    if (family == nullptr) return "Hybrid";
    return step.power == 2 ? std::string(family->title) : fmt::format("{}, power {}", family->title, step.power);
}

}  // namespace hadal
