#include "app/features/navigate/orbit_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/ui/overlay.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

constexpr uint32_t tail_ink = rgba(255, 200, 90);
constexpr uint32_t axis_ink = rgba(255, 255, 255, 90);
constexpr uint32_t axis_edge = rgba(0, 0, 0, 70);

// A view in plain numbers, which serve while it is shallow.
struct Chart {
    Chart(const View& view, Size size, Vec2 corner)
        : center(plain(view.center)),
          middle(corner + extent_of(size) * 0.5),
          to_pixels(inverse(screen_axes(view)) * (1 / pixel_size(view, size).plain())) {}

    [[nodiscard]] ImVec2 operator()(Vec2 z) const {
        constexpr double far = 1e5;  // pixels; a float still draws a line that long
        const Vec2 offset = to_pixels * (z - center);
        return to_gui(middle + offset * (far / std::max(far, length(offset))));
    }

    Vec2 center;
    Vec2 middle;
    Mat2 to_pixels;
};

// Later steps are fainter, so that a long path does not hide the picture.
void draw_steps(ImDrawList& canvas, const Chart& chart, std::span<const Vec2> points, uint32_t color, float dot) {
    const auto faded = [](uint32_t full, size_t step) {
        const double opacity = std::max(0.16, 12.0 / (12.0 + static_cast<double>(step)));
        return (full & ~IM_COL32_A_MASK) | rgba(0, 0, 0, static_cast<uint32_t>(opacity * (full >> IM_COL32_A_SHIFT)));
    };
    for (size_t i = 1; i < points.size(); ++i)
        canvas.AddLine(chart(points[i - 1]), chart(points[i]), faded(mark_edge, i), px(3));
    for (size_t i = 1; i < points.size(); ++i)
        canvas.AddLine(chart(points[i - 1]), chart(points[i]), faded(color, i), px(1));
    for (const Vec2 z : points) canvas.AddCircleFilled(chart(z), dot + px(1), mark_edge);
    for (const Vec2 z : points) canvas.AddCircleFilled(chart(z), dot, color);
}

void draw_guide(ImDrawList& canvas, std::span<const ImVec2> points) {
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), axis_edge, ImDrawFlags_None, px(3));
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), axis_ink, ImDrawFlags_None, px(1));
}

// Each with a mark at its unit.
void draw_axes(ImDrawList& canvas, const Chart& chart, double half_length) {
    for (const auto& [unit, name] : {std::pair{Vec2{1, 0}, "1"}, {Vec2{0, 1}, "i"}}) {
        draw_guide(canvas, std::array{chart(unit * -half_length), chart({}), chart(unit * half_length)});
        const ImVec2 at = chart(unit);
        canvas.AddCircleFilled(at, px(2), axis_ink);
        const ImVec2 corner{std::floor(at.x + px(5)), std::floor(at.y + px(2))};
        canvas.AddText({corner.x + px(1), corner.y + px(1)}, mark_edge, name);
        canvas.AddText(corner, ink::text, name);
    }
}

// It is an ellipse in a stretched view.
void draw_circle(ImDrawList& canvas, const Chart& chart, double radius) {
    constexpr int sides = 180;
    std::vector<ImVec2> points;
    for (int i = 0; i <= sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        points.push_back(chart(Vec2{std::cos(angle), std::sin(angle)} * radius));
    }
    draw_guide(canvas, points);
}

std::string orbit_point_text(Vec2 value) {
    constexpr int places = 3;
    constexpr double huge = 1e9;
    if (length(value) > huge) return power_of_ten(WideDouble(length(value))) + " in size";
    const Point z{Decimal::rounded(WideDouble(value.x), places), Decimal::rounded(WideDouble(value.y), places)};
    const std::string both = complex_text(z, places);
    return z.im == Decimal{} ? both.substr(0, both.find(' ')) : both;
}

}  // namespace

void OrbitFigure::draw(ImDrawList& canvas, const View& view, Size size, Vec2 corner, float dot,
                       std::optional<size_t> step) const {
    const Chart chart(view, size, corner);
    const double extent = pixel_size(view, size).plain() * (size.width + size.height);
    draw_axes(canvas, chart, length(chart.center) + extent);
    if (const auto radius = escape_circle()) draw_circle(canvas, chart, *radius);
    if (step) {
        draw_steps(canvas, chart, std::span(path.head).first(*step + 1), ink::text, dot);
        canvas.AddCircleFilled(chart(path.head[*step]), dot + px(4), mark_edge);
        canvas.AddCircleFilled(chart(path.head[*step]), dot + px(3), tail_ink);
    } else {
        draw_steps(canvas, chart, path.head, ink::text, dot);
        draw_steps(canvas, chart, path.tail, tail_ink, dot);
    }
    draw_ring(canvas, from_gui(chart(path.head.front())), dot + px(4));
}

// Folds keep |z|. If |z| > |c| and |a| |z|^(d-1) > 2, then |a z^d + c| > 2 |z| - |c| > |z|, by more at each step.
std::optional<double> OrbitFigure::escape_circle() const {
    if (is_interpreted(formula)) return std::nullopt;
    // In the parameter plane the first step goes to c, so a c outside the circle is itself on its way out.
    double radius = formula.julia ? length(plain(*formula.julia)) : 0;
    for (const Step& step : formula.steps) {
        radius = std::max(radius, std::pow(2 / length(step.factor), 1.0 / (step.power - 1)));
    }
    return radius;
}

std::string OrbitFigure::fate() const {
    if (path.period != 0) return fmt::format("Settles on period {}", path.period);
    if (!path.escaped) return fmt::format("Stays for {} steps", path.steps);
    constexpr double last_move = 0.1;
    const std::vector<Vec2>& end = path.tail.size() > 1 ? path.tail : path.head;
    const bool converged =
        may_converge(formula) && end.size() > 1 && length(end.back() - end[end.size() - 2]) < last_move;
    return fmt::format("{} after {} steps", converged ? "Converges" : "Escapes", path.steps);
}

std::string OrbitFigure::opening() const {
    std::string words;
    for (size_t i = 0; i < std::min<size_t>(3, path.head.size()); ++i) words += orbit_point_text(path.head[i]) + ",  ";
    return words + "...";
}

std::string OrbitFigure::step_text(size_t step) const {
    const Vec2 z = path.head[step];
    const std::optional<double> radius = escape_circle();
    return fmt::format("Step {}: z = {}{}", step, orbit_point_text(z),
                       radius && length(z) > *radius ? ", outside the circle" : "");
}

}  // namespace hadal
