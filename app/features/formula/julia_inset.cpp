// Over the parameter plane, the Julia set of the point under the cursor. Over a Julia set, a map to drag its seed on.
#include <algorithm>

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
                 .run = [this] { chosen_ = !wanted(); },
                 .checked = [this] { return wanted(); },
                 .hint = "The Julia set of the point under the cursor; in a Julia set, a map to drag the seed on"}};
    }

    void advance() override {
        const Scene& scene = workspace_.scene();
        if (scene.formula.julia) {
            follow_seed(scene.formula, *scene.formula.julia);
        } else {
            *map_ = scene.view;
            mapped_ = scene.formula;
            follow_cursor();
        }
    }

    // One more frame after a move catches up with the cursor.
    [[nodiscard]] double still_for() const override {
        return moved_ && wanted() && !workspace_.scene().formula.julia ? 0 : forever;
    }

    void draw(const FreeArea& area) override {
        ample_ = area.right - area.left >= px(ample_width);
        const Inset inset(area, Inset::Corner::top);
        const bool showing = wanted() && workspace_.layout().panels && !under_dialog(inset);
        map_size_ = inset.size;
        const std::optional<Point> seed = workspace_.scene().formula.julia;
        if (showing && seed) {
            draw_map(inset, *seed);
        } else {
            plane_.cancel();
        }
        if (showing && !seed && pointed_) draw_julia(inset, *pointed_);
    }

private:
    [[nodiscard]] bool wanted() const { return chosen_.value_or(ample_); }

    [[nodiscard]] bool under_dialog(const Inset& inset) const {
        const auto dialog = workspace_.layout().dialog.lock();
        return dialog && dialog->right > inset.corner.x;
    }

    void follow_cursor() {
        const std::optional<Vec2> cursor = workspace_.cursor();
        const View& view = workspace_.scene().view;
        if (!cursor || !wanted()) {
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
        const View home = library_home(without_seed(formula));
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
        if (length(plain(seed)) > max_seed) return;
        inset.draw(*ImGui::GetBackgroundDrawList(), julia_.texture(overview(scene), inset.size),
                   "J opens " + complex_text(seed, 3));
    }

    void draw_map(const Inset& inset, const Point& seed) {
        ImGui::SetNextWindowPos(to_gui(inset.corner));
        ImGui::SetNextWindowSize(to_gui(extent_of(inset.size)));
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        // The map is drawn behind every window, so it must take the pointer behind them too.
        ImGui::Begin("##map", nullptr,
                     fixed_window | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
                         ImGuiWindowFlags_NoBringToFrontOnFocus);
        ImGui::InvisibleButton("seed", to_gui(extent_of(inset.size)),
                               ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
        steer_map(inset, seed);
        ImGui::End();
        ImGui::PopStyleVar();

        Scene scene = workspace_.scene();
        // A panel may have changed the formula since `advance`, to one that does not go as deep as the map.
        follow_seed(scene.formula, scene.formula.julia.value_or(seed));
        scene.formula.julia.reset();
        scene.view = *map_;
        scene.iterations = {};
        scene.look.range = {};
        ImTextureID picture = plane_.texture(scene, inset.size);
        const bool current = plane_.shown() && plane_.shown()->view == *map_;
        ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
        inset.draw(canvas, current ? picture : ImTextureID{}, "Drag the seed, scroll to zoom");
        canvas.PushClipRect(to_gui(inset.corner), to_gui(inset.corner + extent_of(inset.size)));
        if (!current && plane_.shown()) draw_stale(canvas, inset, picture, plane_.shown()->view);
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
