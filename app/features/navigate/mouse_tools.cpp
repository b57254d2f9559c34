// Holding a button to zoom, dragging a box to zoom to it, and turning the picture.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "app/features/registry.hpp"
#include "app/ui/overlay.hpp"

namespace hadal {
namespace {

// Doublings a second: a held zoom begins gently and speeds up over `speeding_time` seconds.
constexpr double first_speed = 1.5;
constexpr double top_speed = 4;
constexpr double speeding_time = 4;
constexpr double longest_tool_step = 0.2;  // seconds; a late frame does not jump

constexpr float smallest_box = 6;     // pixels; anything less was a click
constexpr float turning_hub = 12;     // pixels from the middle, within which a direction means little
constexpr double turning_snap = 1.5;  // degrees from a right angle

class MouseTools final : public Feature {
public:
    explicit MouseTools(const Context& context) : workspace_(context.workspace) {}

    std::vector<Action> actions() override {
        return {{.title = "Keep zooming in, and steer", .keys = "Hold right button"},
                {.title = "Keep zooming out", .keys = "Hold middle button"},
                {.title = "Zoom to a box", .keys = "Shift+drag"},
                {.title = "Rotate", .keys = "Ctrl+drag"}};
    }

    bool take(const Event& event) override {
        if (const auto* moved = std::get_if<PointerMoved>(&event.input)) {
            pointer_ = moved->position;
            if (tool_ == Tool::turn) turn();
        } else if (const auto* button = std::get_if<ButtonChanged>(&event.input)) {
            return button->down ? press(button->button, event.time) : release(button->button, event.time);
        } else if (const auto* key = std::get_if<KeyChanged>(&event.input)) {
            if (key->down && key->key == GLFW_KEY_ESCAPE) {
                workspace_.camera().end_flight();
                return std::exchange(tool_, Tool::none) != Tool::none;
            }
        } else if (std::holds_alternative<FocusLost>(event.input)) {
            interrupt();
        }
        return false;
    }

    void advance() override { zoom_until(workspace_.now()); }
    [[nodiscard]] double still_for() const override { return zooming() ? 0 : forever; }
    void interrupt() override { tool_ = Tool::none; }

    void draw(const FreeArea& /*area*/) override {
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        if (tool_ == Tool::box) {
            const ImVec2 low = to_gui({std::min(start_.x, pointer_.x), std::min(start_.y, pointer_.y)});
            const ImVec2 high = to_gui({std::max(start_.x, pointer_.x), std::max(start_.y, pointer_.y)});
            canvas.AddRectFilled(low, high, rgba(255, 255, 255, 24));
            canvas.AddRect(low, high, mark_edge, 0, 0, px(3));
            canvas.AddRect(low, high, ink::text, 0, 0, px(1));
        } else if (tool_ == Tool::turn) {
            canvas.AddLine(to_gui(middle()), to_gui(pointer_), mark_edge, px(3));
            canvas.AddLine(to_gui(middle()), to_gui(pointer_), ink::text, px(1));
            draw_ring(canvas, middle(), px(5));
            draw_label(pointer_ + Vec2{px(12), -px(8)}, {0, 1},
                       fmt::format("{:.1f}°", workspace_.scene().view.rotation));
        }
    }

private:
    enum class Tool : uint8_t { none, zoom_in, zoom_out, box, turn };

    static Tool tool_of(int button) {
        const ImGuiIO& io = ImGui::GetIO();
        if (button == GLFW_MOUSE_BUTTON_RIGHT) return io.KeyShift ? Tool::zoom_out : Tool::zoom_in;
        if (button == GLFW_MOUSE_BUTTON_MIDDLE) return Tool::zoom_out;
        if (button != GLFW_MOUSE_BUTTON_LEFT) return Tool::none;
        if (io.KeyShift) return Tool::box;
        return io.KeyCtrl ? Tool::turn : Tool::none;
    }

    [[nodiscard]] bool zooming() const { return tool_ == Tool::zoom_in || tool_ == Tool::zoom_out; }
    [[nodiscard]] Vec2 middle() const { return extent_of(workspace_.size()) * 0.5; }

    bool press(int button, double time) {
        const std::optional<Vec2> cursor = workspace_.cursor();
        // A press on a panel leaves a flight alone: it may be the second click, which asks to arrive at once.
        if (cursor) workspace_.camera().end_flight();
        const Tool tool = tool_of(button);
        if (!cursor || tool == Tool::none) return false;
        tool_ = tool;
        button_ = button;
        start_ = pointer_ = *cursor;
        since_ = time_ = time;
        rotation_ = workspace_.scene().view.rotation;
        if (!zooming()) workspace_.camera().stop();
        return true;
    }

    bool release(int button, double time) {
        if (button != button_) return false;
        zoom_until(time);
        if (std::exchange(tool_, Tool::none) == Tool::box) fly_to_box();
        return false;
    }

    void zoom_until(double time) {
        if (!zooming() || time <= time_) return;
        const double speed = std::lerp(first_speed, top_speed, std::min(1.0, (time - since_) / speeding_time));
        const double doublings = std::min(time - time_, longest_tool_step) * (tool_ == Tool::zoom_in ? speed : -speed);
        const Vec2 anchor{std::clamp(pointer_.x, 0.0, 2 * middle().x), std::clamp(pointer_.y, 0.0, 2 * middle().y)};
        workspace_.camera().wheel(doublings / Camera::doublings_per_notch, anchor, time);
        time_ = time;
    }

    void fly_to_box() {
        const Vec2 box = pointer_ - start_;
        if (length(box) < px(smallest_box)) return;
        const Size size = workspace_.size();
        const View& view = workspace_.scene().view;
        const double share = std::max(std::abs(box.x) / size.width, std::abs(box.y) / size.height);
        const View centred = panned(view, size, middle() - (start_ + pointer_) * 0.5);
        workspace_.camera().fly(view, zoomed(centred, size, middle(), -std::log2(share)), workspace_.now());
    }

    // The picture follows the hand. The rotation acts after the stretch, which therefore turns the other way.
    void turn() {
        const Vec2 to = pointer_ - middle();
        if (length(to) < px(turning_hub)) return;
        const Vec2 from = std::exchange(start_, pointer_) - middle();
        const double clockwise = (std::atan2(to.y, to.x) - std::atan2(from.y, from.x)) * 180 / std::numbers::pi;
        workspace_.edit([&](Scene& scene) {
            View& view = scene.view;
            rotation_ = std::remainder(rotation_ + (view.mirror ? -clockwise : clockwise), 360);
            const double off_square = std::remainder(rotation_, 90);
            const double next = std::abs(off_square) < turning_snap ? rotation_ - off_square : rotation_;
            if (view.stretch.factor != 1) {
                view.stretch.angle = std::remainder(view.stretch.angle - (next - view.rotation), 180);
            }
            view.rotation = next;
        });
    }

    Workspace& workspace_;
    Tool tool_ = Tool::none;
    int button_ = 0;
    Vec2 start_;  // of a box; of a turn, where the hand last was
    Vec2 pointer_;
    double since_ = 0;     // the press
    double time_ = 0;      // up to which a held zoom has been done
    double rotation_ = 0;  // of a turn, before snapping
};

}  // namespace

std::unique_ptr<Feature> make_mouse_tools(const Context& context) { return std::make_unique<MouseTools>(context); }

}  // namespace hadal
