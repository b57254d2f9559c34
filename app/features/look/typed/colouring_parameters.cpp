#include "app/features/look/typed/colouring_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/ui/number_slider.hpp"
#include "render/io/colouring/colouring_library.hpp"

namespace hadal {
namespace {

SceneNumber number_for(const ParameterNote::Range& range) {
    const bool spans_decades = !range.whole && range.least > 0 && range.most >= 20 * range.least;
    return {"",
            "",
            range.least,
            range.most,
            spans_decades ? Interpolation::logarithmic : Interpolation::linear,
            {range.whole ? NumberAccess::Kind::whole : NumberAccess::Kind::real, nullptr}};
}

// A dragged value keeps about a three-hundredth of the slider, so that the saved scene reads well.
double tidied(double value, const SceneNumber& number) {
    const double reach = number.interpolation == Interpolation::logarithmic ? 3 * value : number.most - number.least;
    const double scale = std::pow(10, std::ceil(std::log10(300 / reach)));
    return std::round(value * scale) / scale;
}

void draw_part(const std::string& label, const ParameterNote::Range& range, std::string_view hint, Decimal& value) {
    const SceneNumber number = number_for(range);
    const double now = value.to_double();
    if (const auto moved =
            number_slider(label.c_str(), number, now, slider_range(number, -largest_on_slider, largest_on_slider)))
        value = Decimal::parse(fmt::format("{:.15g}", ImGui::IsItemActive() ? tidied(*moved, number) : *moved));
    tooltip(hint);
    text(fmt::format("{:.4g}", value.to_double()), ink::quiet);
}

// A name too long for the column of labels takes a line of its own.
std::string label_or_line(const std::string& name) {
    if (fits_as_label("  " + name)) return "  " + name;
    text("  " + name, ink::quiet);
    return " ";
}

}  // namespace

void draw_parameters(TypedColouring& colouring) {
    for (size_t i = 0; i < colouring.parameters().size(); ++i) {
        const auto [name, before] = Parameter(colouring.parameters()[i]);
        const ParameterNote note = note_on(colouring, name);
        ComplexDecimal value = before;
        ImGui::PushID(name.c_str());
        if (note.range && value.im == Decimal()) {
            draw_part(label_or_line(name), *note.range, note.hint, value.re);
        } else {
            const ComplexDecimal& usual = colouring.usual_parameters()[i].value;
            const double reach =
                std::clamp(2 * std::hypot(usual.re.to_double(), usual.im.to_double()), 2.0, largest_on_slider);
            draw_part(label_or_line(name), {-reach, reach}, note.hint, value.re);
            draw_part("    imag.", {-reach, reach}, note.hint, value.im);
        }
        ImGui::PopID();
        if (value != before) colouring.set_parameter(name, value);
    }
}

}  // namespace hadal
