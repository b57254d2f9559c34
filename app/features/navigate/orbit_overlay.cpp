// Draws the path of the point under the cursor: on the picture while that shows much of the plane, else in an inset.
#include <fmt/core.h>

#include <algorithm>

#include "app/features/registry.hpp"
#include "app/ui/overlay.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"
#include "app/ui/wording.hpp"
#include "render/deep/orbit_path.hpp"
#include "render/plan/typed/view_inputs.hpp"
#include "render/system/latest_task.hpp"

namespace hadal {
namespace {

constexpr double inset_zoom = 6;  // past this, most of a path is off the picture
// The most steps: few where the path must keep up with the hand, and at depth enough to see it escape.
constexpr uint64_t shallow_limit = 5'000;
constexpr uint64_t deep_limit = 1'000'000;
constexpr uint32_t tail_ink = rgba(255, 200, 90);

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

void draw_path(ImDrawList& canvas, const Chart& chart, const OrbitPath& path, float dot) {
    draw_steps(canvas, chart, path.head, ink::text, dot);
    draw_steps(canvas, chart, path.tail, tail_ink, dot);
    draw_ring(canvas, from_gui(chart(path.head.front())), dot + px(4));
}

std::string fate_of(const OrbitPath& path) {
    return fmt::format("{} {} steps", path.escaped ? "Escapes after" : "Stays for", path.steps);
}

// Its first three points: "0, −1, 0, ...".
std::string opening_of(const OrbitPath& path) {
    constexpr int places = 3;
    std::string words;
    for (size_t i = 0; i < std::min<size_t>(3, path.head.size()); ++i) {
        const Point z{Decimal::rounded(WideDouble(path.head[i].x), places),
                      Decimal::rounded(WideDouble(path.head[i].y), places)};
        const std::string both = complex_text(z, places);
        words += (z.im == Decimal{} ? both.substr(0, both.find(' ')) : both) + ",  ";
    }
    return words + "...";
}

class OrbitOverlay final : public Feature {
public:
    explicit OrbitOverlay(const Context& context)
        : workspace_(context.workspace), status_(context.status), tracer_(context.wake), plane_(context.engine) {}

    std::vector<Action> actions() override {
        return {{.menu = Menu::view,
                 .title = "Orbit of the cursor",
                 .shortcuts = {{'O'}},
                 .run = [this] { on_ = !on_; },
                 .checked = [this] { return on_; },
                 .hint = "Draw the path that the point under the cursor takes as it is iterated"}};
    }

    void advance() override {
        const Scene& scene = workspace_.scene();
        const std::optional<Vec2> cursor = workspace_.cursor();
        if (!on_ || !cursor || (asked_ && asked_->formula != scene.formula)) finish();
        if (!on_ || !cursor) return;
        if (std::optional<OrbitPath> path = tracer_.take()) path_ = std::move(path);
        // A trace ends before the next begins, so a moving cursor still gets paths.
        if (tracer_.busy()) return;
        const uint64_t limit = scene.iterations.limit != 0 ? scene.iterations.limit : status_.picture.limit;
        const Question question{scene.formula, point_at(scene.view, workspace_.size(), *cursor),
                                std::clamp<uint64_t>(limit, 1, is_deep() ? deep_limit : shallow_limit)};
        if (asked_ == question) return;
        asked_ = question;
        const Size size = workspace_.size();
        const ViewInputs inputs = view_inputs({scene.view, scene.formula, size, 0, size.height, limit});
        tracer_.start([question, inputs, spacing = pixel_size(scene.view, size)](const std::stop_token& stop) {
            BuildControl control{.stop = stop};
            return trace_orbit(question.formula, question.point, spacing, question.limit, control, inputs);
        });
    }

    void draw(const FreeArea& area) override {
        if (!path_) return;
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        if (!is_deep()) {
            draw_path(canvas, Chart(workspace_.scene().view, workspace_.size(), {}), *path_, px(2));
            draw_label({area.right - px(12), area.bottom - px(12)}, {1, 1},
                       opening_of(*path_) + "   " + fate_of(*path_));
            return;
        }
        const Inset inset(area, Inset::Corner::bottom);
        const Scene whole = overview(workspace_.scene());
        inset.draw(canvas, plane_.texture(whole, inset.size), fate_of(*path_));
        canvas.PushClipRect(to_gui(inset.corner), to_gui(inset.corner + extent_of(inset.size)));
        draw_path(canvas, Chart(whole.view, inset.size, inset.corner), *path_, px(1));
        canvas.PopClipRect();
    }

    void finish() override {
        tracer_.cancel();
        asked_.reset();
        path_.reset();
    }

private:
    struct Question {
        Formula formula;
        Point point;
        uint64_t limit = 0;
        bool operator==(const Question&) const = default;
    };

    [[nodiscard]] bool is_deep() const { return workspace_.scene().view.zoom > WideDouble(inset_zoom); }

    Workspace& workspace_;
    const Status& status_;
    LatestTask<OrbitPath> tracer_;
    Thumbnail plane_;
    bool on_ = false;
    std::optional<Question> asked_;
    std::optional<OrbitPath> path_;
};

}  // namespace

std::unique_ptr<Feature> make_orbit_overlay(const Context& context) { return std::make_unique<OrbitOverlay>(context); }

}  // namespace hadal
