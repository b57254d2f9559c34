// Draws the path of the point under the cursor, or of a pinned one: on the picture while that shows much of the plane,
// else in an inset.
#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include "app/features/navigate/orbit_figure.hpp"
#include "app/features/registry.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/overlay.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"
#include "render/plan/typed/view_inputs.hpp"
#include "render/system/latest_task.hpp"

namespace hadal {
namespace {

constexpr double inset_zoom = 6;  // past this, most of a path is off the picture
// The steps: few where the path must keep up with the hand, and at depth up to as many as it takes to see it escape.
constexpr uint64_t shallow_limit = 5'000;
constexpr uint64_t deep_limit = 1'000'000;
constexpr float pin_radius = 9;
constexpr float longest_click = 3;  // pixels from press to release; anything more was a drag

float caption_pitch() { return ImGui::GetFontSize() + px(14); }

class OrbitOverlay final : public Feature {
public:
    explicit OrbitOverlay(const Context& context)
        : workspace_(context.workspace), status_(context.status), tracer_(context.wake), plane_(context.engine) {}

    std::vector<Action> actions() override {
        const auto can_step = [this] { return on_ && figure_; };
        return {{.menu = Menu::view,
                 .title = "Orbit of the cursor",
                 .shortcuts = {{'O'}},
                 .run = [this] { toggle(); },
                 .checked = [this] { return on_; },
                 .hint = "Draw the path that the point under the cursor takes as it is iterated; a click pins it"},
                {.menu = Menu::view,
                 .title = "Next step of the orbit",
                 .shortcuts = {{'.'}},
                 .run = [this] { step_on(); },
                 .enabled = can_step},
                {.menu = Menu::view,
                 .title = "Previous step",
                 .shortcuts = {{','}},
                 .run = [this] { step_back(); },
                 .enabled = can_step},
                {.shortcuts = {{GLFW_KEY_ESCAPE}},
                 .run = [this] { unpin(); },
                 .enabled = [this] { return workspace_.pin().has_value(); }}};
    }

    bool take(const Event& event) override {
        if (const auto* moved = std::get_if<PointerMoved>(&event.input)) {
            if (pressed_at_ && length(moved->position - *pressed_at_) > px(longest_click)) pressed_at_.reset();
            if (grip_ && !pressed_at_) pin_at(moved->position + *grip_);
        } else if (const auto* button = std::get_if<ButtonChanged>(&event.input)) {
            if (!on_ || button->button != GLFW_MOUSE_BUTTON_LEFT) return false;
            if (button->down) return press();
            release();
        } else if (std::holds_alternative<FocusLost>(event.input)) {
            grip_.reset();
            pressed_at_.reset();
        }
        return false;
    }

    void advance() override {
        const Scene& scene = workspace_.scene();
        // A point of the parameter plane means nothing in a Julia set's.
        if (std::exchange(in_julia_, scene.formula.julia.has_value()) != scene.formula.julia.has_value()) unpin();
        const std::optional<Vec2> cursor = workspace_.cursor();
        const bool wanted = on_ && (workspace_.pin() || cursor);
        if (!wanted || (asked_ && without_seed(asked_->formula) != without_seed(scene.formula))) finish();
        if (!wanted) return;
        if (std::optional<OrbitFigure> figure = tracer_.take()) figure_ = std::move(figure);
        // A trace ends before the next begins, so a moving cursor still gets paths.
        if (!tracer_.busy())
            trace(workspace_.pin() ? *workspace_.pin() : point_at(scene.view, workspace_.size(), *cursor));
    }

    // Two rows for the captions.
    void reserve(FreeArea& area) override {
        area_ = area;
        if (on_) area.bottom -= 2 * caption_pitch();
    }

    void draw(const FreeArea& /*area*/) override {
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        if (const std::optional<Vec2> pin = pin_position()) draw_ring(canvas, *pin, px(pin_radius));
        if (!figure_) return;
        const std::optional<size_t> step = shown_step();
        if (!is_deep()) {
            figure_->draw(canvas, workspace_.scene().view, workspace_.size(), {}, px(2), step);
            draw_captions(*figure_, area_);
            return;
        }
        const Inset inset(area_, Inset::Corner::bottom);
        if (is_covered(inset.place(), workspace_.layout())) return;
        const Scene whole = overview(workspace_.scene(), inset.size);
        inset.draw(canvas, plane_.texture(whole, inset.size), step ? figure_->step_text(*step) : figure_->fate());
        canvas.PushClipRect(to_gui(inset.corner), to_gui(inset.corner + extent_of(inset.size)));
        figure_->draw(canvas, whole.view, inset.size, inset.corner, px(1), step);
        canvas.PopClipRect();
    }

    void finish() override {
        tracer_.cancel();
        asked_.reset();
        figure_.reset();
    }

private:
    struct Question {
        Formula formula;
        Point point;
        uint64_t limit = 0;
        bool operator==(const Question&) const = default;
    };

    [[nodiscard]] bool is_deep() const { return workspace_.scene().view.zoom > WideDouble(inset_zoom); }

    void trace(const Point& point) {
        const Scene& scene = workspace_.scene();
        const uint64_t limit = scene.iterations.limit != 0 ? scene.iterations.limit : status_.picture.limit;
        // An automatic limit may be too low for a cycle to show.
        const uint64_t least = scene.iterations.automatic ? shallow_limit : 1;
        const Question question{scene.formula, point, std::clamp(limit, least, is_deep() ? deep_limit : shallow_limit)};
        if (asked_ == question) return;
        asked_ = question;
        const Size size = workspace_.size();
        const ViewInputs inputs = view_inputs({scene.view, scene.formula, size, 0, size.height, limit});
        const WideDouble spacing = workspace_.pin() ? pin_spacing_ : pixel_size(scene.view, size);
        tracer_.start([question, inputs, spacing](const std::stop_token& stop) {
            BuildControl control;
            control.stop = stop;
            return OrbitFigure{trace_orbit(question.formula, question.point, spacing, question.limit, control, inputs),
                               question.formula};
        });
    }

    // Stacked in the area's lower right corner, and in short where it is narrow.
    void draw_captions(const OrbitFigure& figure, const FreeArea& area) const {
        const std::optional<size_t> step = shown_step();
        const auto fits = [&](std::string_view words) { return text_width(words) + px(44) < area.right - area.left; };
        const std::string numbers = step ? figure.step_text(*step) : figure.opening();
        const char* advice = workspace_.pin() ? "Drag the ring.  Keys , and . step" : "Click to pin";
        Vec2 corner{area.right - px(12), area.bottom - px(12)};
        const auto add = [&](std::string_view words) {
            draw_label(corner, {1, 1}, words);
            corner.y -= caption_pitch();
        };
        if (const std::string both = numbers + "   " + figure.fate(); fits(both)) {
            add(both);
            if (workspace_.layout().panels && !step) add(advice);
        } else {
            add(figure.fate());
            add(step ? numbers : advice);
        }
    }

    void toggle() {
        on_ = !on_;
        unpin();
    }

    [[nodiscard]] std::optional<Vec2> pin_position() const {
        if (!workspace_.pin()) return std::nullopt;
        const Size size = workspace_.size();
        const Vec2 at = position_of(workspace_.scene().view, size, *workspace_.pin());
        return at.x >= 0 && at.y >= 0 && at.x <= size.width && at.y <= size.height ? std::optional(at) : std::nullopt;
    }

    void pin_at(Vec2 position) {
        workspace_.pin() = point_at(workspace_.scene().view, workspace_.size(), position);
        pin_spacing_ = pixel_size(workspace_.scene().view, workspace_.size());
    }

    void unpin() {
        workspace_.pin().reset();
        grip_.reset();
        step_.reset();
    }

    // Returns whether it took hold of the pin. Elsewhere a drag still pans.
    bool press() {
        pressed_at_ = workspace_.cursor();
        const std::optional<Vec2> pin = pin_position();
        if (pressed_at_ && pin && length(*pin - *pressed_at_) <= px(pin_radius + 3)) grip_ = *pin - *pressed_at_;
        return grip_.has_value();
    }

    void release() {
        if (const std::optional<Vec2> click = std::exchange(pressed_at_, std::nullopt))
            grip_ ? unpin() : pin_at(*click);
        grip_.reset();
    }

    [[nodiscard]] std::optional<size_t> shown_step() const {
        if (!step_ || !figure_) return std::nullopt;
        return std::min(*step_, figure_->path.head.size() - 1);
    }

    void step_on() {
        if (const std::optional<Vec2> cursor = workspace_.cursor(); !workspace_.pin() && cursor) pin_at(*cursor);
        const std::optional<size_t> step = shown_step();
        step_ = step ? *step + 1 : 0;
    }

    // Before the first step comes the whole path.
    void step_back() {
        const size_t step = shown_step().value_or(0);
        step_ = step > 0 ? std::optional(step - 1) : std::nullopt;
    }

    Workspace& workspace_;
    const Status& status_;
    LatestTask<OrbitFigure> tracer_;
    Thumbnail plane_;
    FreeArea area_;  // with the rows that it reserves
    bool on_ = false;
    bool in_julia_ = false;
    std::optional<Question> asked_;
    std::optional<OrbitFigure> figure_;

    WideDouble pin_spacing_;          // of the pixels among which it was picked
    std::optional<size_t> step_;      // without one, the whole path shows
    std::optional<Vec2> pressed_at_;  // while the press may still be a click
    std::optional<Vec2> grip_;        // from the pointer to the pin, while that is held
};

}  // namespace

std::unique_ptr<Feature> make_orbit_overlay(const Context& context) { return std::make_unique<OrbitOverlay>(context); }

}  // namespace hadal
