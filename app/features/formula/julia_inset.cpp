// Over the parameter plane, the Julia set of the point under the cursor. Over a Julia set, a map to drag its seed on.
#include <algorithm>
#include <cmath>
#include <utility>

#include "app/features/registry.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/overlay.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"
#include "app/ui/wording.hpp"
#include "render/io/scene/formula_library.hpp"

namespace hadal {
namespace {

// The inset shows unasked only where the picture is at least this wide, and so loses little to it.
constexpr float ample_width = 800;
constexpr int inset_samples = 2;
constexpr int inset_priority = 2;
// Seconds between pictures while the view moves under the cursor, and needs the engine itself.
constexpr double moving_period = 0.3;
constexpr double map_doublings_per_notch = 1;

class JuliaInset final : public Feature {
public:
    JuliaInset(const Context& context, std::shared_ptr<View> map)
        : workspace_(context.workspace),
          julia_(context.engine, inset_samples, inset_priority),
          plane_(context.engine, inset_samples, inset_priority),
          map_(std::move(map)) {}

    std::vector<Action> actions() override {
        return {{.menu = Menu::view,
                 .title = "Julia inset",
                 .shortcuts = {{'I'}},
                 .run =
                     [this] {
                         chosen_ = !wanted();
                         large_ = false;
                     },
                 .checked = [this] { return wanted(); },
                 .hint = "The Julia set of the point under the cursor; in a Julia set, a map to drag the seed on"},
                {.menu = Menu::view,
                 .title = "Both planes side by side",
                 .shortcuts = {{'I', false, true}},
                 .run = [this] { large_ = !large_; },
                 .checked = [this] { return large_; },
                 .hint = "Give the Julia inset half of the picture"}};
    }

    void advance() override {
        if (const auto before = std::exchange(area_to_follow_, std::nullopt)) workspace_.follow_free_area(*before);
        const Scene& scene = workspace_.scene();
        if (scene.formula.julia) {
            pointed_.reset();
            follow_seed(scene.formula, *scene.formula.julia);
        } else {
            *map_ = workspace_.at_home() ? map_home(scene.formula) : scene.view;
            mapped_ = scene.formula;
            follow_cursor();
        }
    }

    // One more frame after a move catches up with the cursor.
    [[nodiscard]] double still_for() const override {
        if (area_to_follow_) return 0;
        return moved_ && wanted() && !workspace_.scene().formula.julia ? 0 : forever;
    }

    void reserve(FreeArea& area) override {
        if (!large_) return;
        half_ = area;
        half_.left = area.right = std::floor((area.left + area.right) / 2);
    }

    void draw(const FreeArea& area) override {
        note_area(area);
        const Inset inset = large_ ? Inset(half_) : Inset(area, Inset::Corner::top);
        const bool showing =
            large_ || (wanted() && workspace_.layout().panels && !is_covered(inset.place(), workspace_.layout()));
        resize_map(inset.size);
        const std::optional<Point> seed = workspace_.scene().formula.julia;
        if (showing && seed) {
            draw_map(inset, *seed);
        } else {
            plane_.cancel();
        }
        if (showing && !seed && pointed_) {
            draw_julia(inset, *pointed_);
        } else {
            julia_.cancel();
        }
    }

private:
    [[nodiscard]] bool wanted() const { return large_ || chosen_.value_or(ample_); }

    // The main picture moves aside for the large inset, and keeps to its half when the panels come and go.
    void note_area(const FreeArea& area) {
        const bool was_large = std::exchange(drawn_large_, large_);
        if ((large_ || was_large) && area != area_ && !area_to_follow_) area_to_follow_ = area_;
        area_ = area;
        if (!large_) ample_ = area.right - area.left >= px(ample_width);
    }

    [[nodiscard]] View map_home(const Formula& formula) const {
        return framed(library_home(without_seed(formula)), map_size_, whole_area(map_size_));
    }

    void resize_map(Size size) {
        if (size == map_size_) return;
        const bool at_home = *map_ == map_home(workspace_.scene().formula);
        map_size_ = size;
        if (at_home) *map_ = map_home(workspace_.scene().formula);
    }

    void follow_cursor() {
        const std::optional<Vec2> cursor = workspace_.cursor();
        const View& view = workspace_.scene().view;
        if (wanted() && workspace_.pin()) {
            pointed_ = workspace_.pin();
        } else if (large_ && !cursor) {
            if (!pointed_) pointed_ = point_at(view, workspace_.size(), area_.middle());
        } else if (!cursor || !wanted()) {
            pointed_.reset();
        } else if (view == last_view_ || workspace_.now() >= pointed_at_ + moving_period) {
            pointed_at_ = workspace_.now();
            pointed_ = point_at(view, workspace_.size(), *cursor);
        }
        moved_ = view != last_view_;
        last_view_ = view;
    }

    // A seed that was set elsewhere and is off the map brings the map along: nearby by panning, or else to the whole
    // set.
    void follow_seed(const Formula& formula, const Point& seed) {
        const View home = map_home(formula);
        if (!mapped_ || !same_iteration(*mapped_, formula)) *map_ = home;
        mapped_ = formula;
        if (seed_ == seed) return;
        seed_ = seed;
        const auto maps_off = [&] {
            const Vec2 offset = position_of(*map_, map_size_, seed) - extent_of(map_size_) * 0.5;
            return std::max(std::abs(offset.x) / map_size_.width, std::abs(offset.y) / map_size_.height);
        };
        if (maps_off() > 8) *map_ = home;
        if (maps_off() > 0.5) map_->center = seed;
    }

    void draw_julia(const Inset& inset, const Point& seed) {
        Scene scene = workspace_.scene();
        scene.formula.julia = seed;
        if (large_) take_pointer(inset, [] {});
        if (length(plain(seed)) > max_seed) return;
        ImTextureID picture = julia_.latest(overview(scene, inset.size), inset.size);
        inset.draw(*ImGui::GetBackgroundDrawList(), is_of_this_formula(julia_) ? picture : ImTextureID{},
                   (workspace_.cursor() && !workspace_.pin() ? "J opens " : "") + complex_text(seed, 3));
    }

    [[nodiscard]] bool is_of_this_formula(const Thumbnail& thumbnail) const {
        return thumbnail.shown() && same_iteration(thumbnail.shown()->formula, workspace_.scene().formula);
    }

    // Lays a button over the inset, for which it calls `use`.
    static void take_pointer(const Inset& inset, const std::function<void()>& use) {
        ImGui::SetNextWindowPos(to_gui(inset.corner));
        ImGui::SetNextWindowSize(to_gui(extent_of(inset.size)));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        // The inset is drawn behind every window, so it must take the pointer behind them too.
        ImGui::Begin("##map", nullptr,
                     fixed_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                         ImGuiWindowFlags_NoBringToFrontOnFocus);
        ImGui::InvisibleButton("seed", to_gui(extent_of(inset.size)),
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        use();
        ImGui::End();
        ImGui::PopStyleVar();
    }

    void draw_map(const Inset& inset, const Point& seed) {
        take_pointer(inset, [&] { steer_map(inset, seed); });
        Scene scene = workspace_.scene();
        // A panel may have changed the formula since `advance`, to one that does not go as deep as the map.
        follow_seed(scene.formula, scene.formula.julia.value_or(seed));
        scene.formula.julia.reset();
        scene.view = *map_;
        scene.iterations = {};
        scene.look.range = {};
        ImTextureID picture = plane_.latest(scene, inset.size);
        const bool current = is_of_this_formula(plane_) && plane_.shown()->view == *map_;
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        inset.draw(canvas, current ? picture : ImTextureID{}, "Drag the seed, scroll to zoom");
        canvas.PushClipRect(to_gui(inset.corner), to_gui(inset.corner + extent_of(inset.size)));
        if (!current && is_of_this_formula(plane_)) draw_stale(canvas, inset, picture, plane_.shown()->view);
        if (const Vec2 at = position_of(*map_, inset.size, seed); inset.holds(at)) {
            draw_ring(canvas, inset.corner + at, px(5));
        }
        canvas.PopClipRect();
    }

    // Until the map's new picture is ready, the last one is moved to where it now lies.
    void draw_stale(ImDrawList& canvas, const Inset& inset, ImTextureID picture, const View& then) const {
        if (std::abs(log2_of(map_->zoom / then.zoom)) > 8) return;
        const auto place = [&](int x, int y) {
            const Point point = point_at(then, inset.size, extent_of({x, y}));
            const Vec2 at = position_of(*map_, inset.size, point);
            return to_gui(inset.corner + Vec2{std::clamp(at.x, -1e6, 1e6), std::clamp(at.y, -1e6, 1e6)});
        };
        const auto [width, height] = inset.size;
        canvas.AddImageQuad(picture, place(0, 0), place(width, 0), place(width, height), place(0, height));
    }

    // For the item just before.
    void steer_map(const Inset& inset, const Point& seed) {
        if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
        const ImGuiIO& io = ImGui::GetIO();
        const Vec2 mouse = from_gui(io.MousePos) - inset.corner;
        const Vec2 at{std::clamp<double>(mouse.x, 0, inset.size.width),
                      std::clamp<double>(mouse.y, 0, inset.size.height)};
        // The zoom is about the seed, so that it is not lost.
        const Vec2 ring = position_of(*map_, inset.size, seed);
        const Vec2 anchor = inset.holds(ring) ? ring : at;
        const double doublings = io.MouseWheel * map_doublings_per_notch;
        *map_ = zoomed(*map_, inset.size, anchor, allowed_doublings(workspace_.scene().formula, *map_, doublings));
        if (!ImGui::IsItemActive()) return;
        const Vec2 moved = from_gui(io.MouseDelta);
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            *map_ = panned(*map_, inset.size, moved);
        } else if (ImGui::IsItemActivated() || moved != Vec2{}) {
            const Point point = point_at(*map_, inset.size, at);
            const int places = pixel_places(*map_, inset.size) + 1;
            seed_ = Point{point.re.rounded(places), point.im.rounded(places)};
            workspace_.attempt([&] { workspace_.set_seed(*seed_); });
        }
    }

    Workspace& workspace_;
    Thumbnail julia_;
    Thumbnail plane_;
    std::optional<bool> chosen_;
    bool ample_ = false;

    bool large_ = false;
    bool drawn_large_ = false;
    FreeArea half_;                           // that the large inset has reserved
    FreeArea area_;                           // that the main picture last had
    std::optional<FreeArea> area_to_follow_;  // the one before, until the view has followed

    std::optional<Point> pointed_;  // under the cursor, in the parameter plane
    double pointed_at_ = 0;
    View last_view_;
    bool moved_ = false;  // in the last frame

    std::shared_ptr<View> map_;
    Size map_size_{4, 3};
    std::optional<Formula> mapped_;  // that the map was made for
    std::optional<Point> seed_;      // that the map has followed
};

}  // namespace

std::unique_ptr<Feature> make_julia_inset(const Context& context, std::shared_ptr<View> map) {
    return std::make_unique<JuliaInset>(context, std::move(map));
}

}  // namespace hadal
