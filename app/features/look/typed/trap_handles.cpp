// Handles on the picture for the `centre`, `size` and `angle` of the selected layer's typed colouring, or its mask's.
//
// A trap lies in the plane of z. While the picture shows enough of the plane to hold both handles, they lie on their
// own points of it. Elsewhere, as at depth, that plane is laid over the picture, with its axes.
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/features/look/look_editor.hpp"
#include "app/features/look/typed/layer_part.hpp"
#include "app/features/registry.hpp"
#include "app/ui/overlay.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

constexpr float handle_radius = 8;
constexpr double deepest_own_plane = 8;  // a zoom
constexpr double radians_a_degree = std::numbers::pi / 180;

struct Trap {
    LayerPart part{};
    std::string centre_name;
    Vec2 centre;
    std::optional<double> size;
    std::optional<double> angle;  // degrees

    // Of the handle that sizes and turns it.
    [[nodiscard]] Vec2 direction() const {
        const double turn = angle.value_or(0) * radians_a_degree;
        return {std::cos(turn), std::sin(turn)};
    }
};

std::optional<Trap> trap_in(const Layer& layer, LayerPart part) {
    const TypedColouring* typed = typed_in(layer, part);
    if (typed == nullptr) return std::nullopt;
    const auto find = [&](std::string_view name) { return find_named(typed->parameters(), name); };
    const auto real = [&](std::string_view name) {
        return find(name) != nullptr ? std::optional(find(name)->value.re.to_double()) : std::nullopt;
    };
    const Parameter* centre = find("centre") != nullptr ? find("centre") : find("center");
    if (centre == nullptr) return std::nullopt;
    return Trap{
        part, centre->name, {centre->value.re.to_double(), centre->value.im.to_double()}, real("size"), real("angle")};
}

// The plane of z on the screen.
struct TrapPlane {
    Vec2 origin;
    Vec2 one;  // from there to 1
    Vec2 i;    // and to i
    bool laid_over = false;

    [[nodiscard]] Vec2 offset(Vec2 z) const { return one * z.x + i * z.y; }
    [[nodiscard]] Vec2 position(Vec2 z) const { return origin + offset(z); }
    [[nodiscard]] Vec2 point(Vec2 position) const {
        const Vec2 from = position - origin;
        return Vec2{from.x * i.y - from.y * i.x, one.x * from.y - one.y * from.x} * (1 / (one.x * i.y - one.y * i.x));
    }
    // To about a pixel, so that it reads well.
    [[nodiscard]] Decimal rounded(double number) const {
        const double pixels = std::max({length(one), length(i), 1.0});
        return Decimal::rounded(WideDouble(number), static_cast<int>(std::ceil(std::log10(pixels))));
    }
};

Vec2 rim_of(const Trap& trap, const TrapPlane& plane) {
    return plane.position(trap.centre + trap.direction() * std::abs(trap.size.value_or(0)));
}

// On the rim, but clear of the centre's handle.
Vec2 knob_of(const Trap& trap, const TrapPlane& plane) {
    const Vec2 out = plane.offset(trap.direction());
    const double least = 2.5 * px(handle_radius) / length(out);
    return plane.position(trap.centre) + out * std::max(std::abs(trap.size.value_or(0)), least);
}

TrapPlane plane_for(const Trap& trap, const View& view, Size size, const FreeArea& area) {
    const double margin = 2 * px(handle_radius);
    const auto in_reach = [&](Vec2 at) {
        return at.x > area.left + margin && at.x < area.right - margin && at.y > area.top + margin &&
               at.y < area.bottom - margin;
    };
    if (view.zoom < WideDouble(deepest_own_plane)) {
        const Decimal one = Decimal::parse("1");
        const Vec2 origin = position_of(view, size, {});
        const TrapPlane own{origin, position_of(view, size, {one, {}}) - origin,
                            position_of(view, size, {{}, one}) - origin};
        if (in_reach(own.position(trap.centre)) && in_reach(knob_of(trap, own))) return own;
    }
    // It holds the circle of radius 2, or 4, 8 and so on, so that its scale seldom changes.
    const double needed = std::max(length(trap.centre) + std::abs(trap.size.value_or(0)), 2.0);
    const double room = std::max(std::min(area.right - area.left, area.bottom - area.top) / 2 - margin, margin);
    const double unit = room / std::exp2(std::ceil(std::log2(needed)));
    return {area.middle(), {unit, 0}, {0, -unit}, true};
}

// Light on a dark edge.
void draw_path(const std::vector<ImVec2>& points, uint32_t color) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), mark_edge, ImDrawFlags_None, px(3));
    canvas.AddPolyline(points.data(), static_cast<int>(points.size()), color, ImDrawFlags_None, px(1));
}

// On the screen it is an ellipse if the view is stretched.
void draw_circle(const TrapPlane& plane, Vec2 centre, double radius, uint32_t color) {
    std::vector<ImVec2> points;
    for (int degrees = 0; degrees <= 360; degrees += 4) {
        const double turn = degrees * radians_a_degree;
        points.push_back(to_gui(plane.position(centre + Vec2{std::cos(turn), std::sin(turn)} * radius)));
    }
    draw_path(points, color);
}

void draw_axes(const TrapPlane& plane) {
    for (const Vec2 end : {Vec2{2, 0}, Vec2{0, 2}})
        draw_path({to_gui(plane.position(end * -1.0)), to_gui(plane.position(end))}, ink::quiet);
    draw_circle(plane, {}, 2, ink::quiet);
    draw_label(plane.position({0, 2}), {0.5, 0.5}, "The plane of z, out to 2");
}

class TrapHandles final : public Feature {
public:
    TrapHandles(const Context& context, LookEditor& editor) : workspace_(&context.workspace), editor_(&editor) {}

    bool take(const Event& event) override {
        if (const auto* moved = std::get_if<PointerMoved>(&event.input); moved != nullptr && grip_) {
            drag_to(moved->position + grip_->offset, *grip_);
        } else if (const auto* button = std::get_if<ButtonChanged>(&event.input)) {
            if (button->button != GLFW_MOUSE_BUTTON_LEFT) return false;
            grip_ = button->down ? grip_at_cursor() : std::nullopt;
            return grip_.has_value();
        } else if (std::holds_alternative<FocusLost>(event.input)) {
            grip_.reset();
        }
        return false;
    }

    void interrupt() override { grip_.reset(); }

    void draw(const FreeArea& area) override {
        area_ = area;
        const std::optional<Trap> trap = present_trap();
        if (!trap) return;
        const TrapPlane plane = plane_of(*trap);
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        if (plane.laid_over) draw_axes(plane);
        if (trap->size) {
            draw_circle(plane, trap->centre, *trap->size, ink::text);
            canvas.AddCircleFilled(to_gui(knob_of(*trap, plane)), px(handle_radius - 1), mark_edge);
            canvas.AddCircleFilled(to_gui(knob_of(*trap, plane)), px(handle_radius - 2.5F), ink::text);
        }
        draw_ring(canvas, plane.position(trap->centre), px(handle_radius));
        if (grip_ || grip_at_cursor()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }

private:
    struct Grip {
        bool on_rim = false;
        Vec2 offset;      // from the pointer to the point that it moves
        TrapPlane plane;  // which stays as it is meanwhile
    };

    [[nodiscard]] std::optional<Trap> present_trap() const {
        const std::optional<size_t> index = editor_->selected();
        if (!index || !workspace_->layout().panels || !editor_->look().layers[*index].visible) return std::nullopt;
        const Layer& layer = editor_->look().layers[*index];
        const std::optional<Trap> shown = trap_in(layer, LayerPart::shown);
        return shown ? shown : trap_in(layer, LayerPart::mask);
    }

    [[nodiscard]] TrapPlane plane_of(const Trap& trap) const {
        return grip_ ? grip_->plane : plane_for(trap, workspace_->scene().view, workspace_->size(), area_);
    }

    [[nodiscard]] std::optional<Grip> grip_at_cursor() const {
        const std::optional<Vec2> cursor = workspace_->cursor();
        const std::optional<Trap> trap = present_trap();
        if (!cursor || !trap) return std::nullopt;
        const TrapPlane plane = plane_of(*trap);
        const auto is_on = [&](Vec2 handle) { return length(handle - *cursor) <= px(handle_radius + 2); };
        if (const Vec2 centre = plane.position(trap->centre); is_on(centre))
            return Grip{false, centre - *cursor, plane};
        if (trap->size && is_on(knob_of(*trap, plane))) return Grip{true, rim_of(*trap, plane) - *cursor, plane};
        return std::nullopt;
    }

    void drag_to(Vec2 position, const Grip& grip) {
        const std::optional<Trap> trap = present_trap();
        const std::optional<size_t> index = editor_->selected();
        if (!trap || !index) return;
        const TrapPlane& plane = grip.plane;
        const Vec2 z = plane.point(position);
        editor_->edit([&](Look& look) {
            TypedColouring& typed = *typed_in(look.layers[*index], trap->part);
            if (!grip.on_rim) return typed.set_parameter(trap->centre_name, {plane.rounded(z.x), plane.rounded(z.y)});
            const Vec2 out = z - trap->centre;
            typed.set_parameter("size", {plane.rounded(std::max(length(out), 1 / length(plane.one))), {}});
            const double degrees = std::atan2(out.y, out.x) / radians_a_degree;
            if (trap->angle) typed.set_parameter("angle", {Decimal::rounded(WideDouble(degrees), 0), {}});
        });
    }

    Workspace* workspace_;
    LookEditor* editor_;
    FreeArea area_;
    std::optional<Grip> grip_;
};

}  // namespace

std::unique_ptr<Feature> make_trap_handles(const Context& context, LookEditor& editor) {
    return std::make_unique<TrapHandles>(context, editor);
}

}  // namespace hadal
