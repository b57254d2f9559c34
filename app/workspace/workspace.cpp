#include "app/workspace/workspace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "render/io/scene/formula_library.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// What a frame of this share holds of `view`, but no deeper than the formula goes.
View held_in_frame(View view, const Formula& formula, double share) {
    const double doublings = -std::log2(share);
    const double allowed = allowed_doublings(formula, view, doublings);
    view.zoom = allowed < doublings ? view.zoom * std::exp2(allowed) : view.zoom / WideDouble(share);
    return view;
}

}  // namespace

int pixel_places(const View& view, Size size) {
    const double decades = std::abs(std::log10(view.stretch.factor)) - log10_of(pixel_size(view, size));
    return std::max(0, static_cast<int>(std::ceil(decades)));
}

bool same_iteration(const Formula& a, const Formula& b) {
    return is_interpreted(a) || is_interpreted(b) ? a.typed == b.typed : a.steps == b.steps;
}

double deepest_zoom_log10(const Formula& formula) {
    return is_interpreted(formula) && formula.typed->why_not_deep() ? max_direct_zoom_log10 : max_zoom_log10;
}

double allowed_doublings(const Formula& formula, const View& view, double doublings) {
    constexpr double inside = 1e-9;  // keeps a zoom at its limit from being rounded past it
    const double room = deepest_zoom_log10(formula) * std::log2(10.0) - inside - log2_of(view.zoom);
    return std::min(doublings, std::max(0.0, room));
}

void Workspace::commit(Scene scene) {
    validate(scene);
    if (scene == scene_) return;
    if (!history_.in_step()) history_.leave(present());
    const Formula& formula = scene.formula;
    if (!same_iteration(formula, scene_.formula) || formula.julia.has_value() != scene_.formula.julia.has_value()) {
        dismiss_refusals();
    }
    if (formula != scene_.formula) depart();
    scene_ = std::move(scene);
}

void Workspace::edit(const std::function<void(Scene&)>& change) {
    Scene next = scene_;
    change(next);
    if (next.view != scene_.view || next.formula != scene_.formula) forget_automatic(next);
    commit(std::move(next));
}

void Workspace::replace(Scene scene) {
    validate(scene);
    halt();
    commit(std::move(scene));
    depart();
    parameter_view_.reset();
}

void Workspace::edit_film(const std::function<void(Film&)>& change) {
    Film next = *film_;
    change(next);
    if (next == *film_) return;
    validate(next);
    if (!history_.in_step()) history_.leave(present());
    film_ = std::make_shared<const Film>(std::move(next));
}

void Workspace::halt() {
    services_.interrupt();
    dismiss_refusals();
    camera_.stop();
}

void Workspace::undo() {
    halt();
    return_to(history_.undo(present()));
}

void Workspace::redo() {
    halt();
    return_to(history_.redo(present()));
}

void Workspace::return_to(std::optional<UndoEntry> moment) {
    if (!moment) return;
    const bool same_formula = moment->scene.formula == scene_.formula;
    scene_ = std::move(moment->scene);
    film_ = std::move(moment->film);
    parameter_view_ = std::move(moment->parameter_view);
    const bool is_home = at_home();
    if (!same_formula || is_home) depart();
    if (!is_home) refit_views(moment->frame_share);
}

void Workspace::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        tell({Tone::failure, error.what()});
    }
}

void Workspace::jump_to(const View& view) {
    edit([&](Scene& scene) { scene.view = view; });
    camera_.stop();
}

void Workspace::go_home() {
    jump_to(frame(library_home(scene_.formula)));
    dismiss_refusals();
    depart();
}

View Workspace::frame(const View& home) {
    last_framing_ = framing_;
    return framed(home, framing_.size, framing_.area);
}

bool Workspace::is_framing_of(const View& view, const View& home) const {
    return view == home || view == framed(home, framing_.size, framing_.area) ||
           view == framed(home, last_framing_.size, last_framing_.area);
}

bool Workspace::at_home() const { return is_framing_of(scene_.view, library_home(scene_.formula)); }

View Workspace::unframed_view() const { return at_home() ? library_home(scene_.formula) : scene_.view; }

View Workspace::view_in_frame() const { return held_in_frame(scene_.view, scene_.formula, frame_share_); }

Scene Workspace::scene_in_frame() const {
    Scene scene = scene_;
    scene.view = view_in_frame();
    return scene;
}

void Workspace::refit_views(double earlier_share) {
    if (earlier_share == frame_share_) return;
    scene_.view = around_frame(held_in_frame(scene_.view, scene_.formula, earlier_share));
    if (parameter_view_) parameter_view_ = around_frame(held_in_frame(*parameter_view_, scene_.formula, earlier_share));
}

void Workspace::set_frame(std::optional<double> share) {
    // Home lies beside the panels, but a film's frame has the picture's middle.
    const bool goes_home = share && at_home();
    refit_views(std::exchange(frame_share_, share.value_or(1)));
    if (goes_home) scene_.view = around_frame(library_home(scene_.formula));
}

View Workspace::around_frame(View view) const {
    if (frame_share_ != 1) view.zoom = std::max(view.zoom * frame_share_, WideDouble(std::pow(10.0, min_zoom_log10)));
    return view;
}

void Workspace::frame_first_view() {
    if (at_home()) scene_.view = frame(library_home(scene_.formula));
}

void Workspace::follow_free_area(const FreeArea& before) {
    const Vec2 shift = framing_.area.middle() - before.middle();
    const auto followed = [&](const View& view, const Formula& formula) {
        const View home = library_home(formula);
        if (is_framing_of(view, home) || view == framed(home, size(), before))
            return framed(home, size(), framing_.area);
        return panned(view, size(), {std::round(shift.x), std::round(shift.y)});
    };
    jump_to(followed(scene_.view, scene_.formula));
    if (parameter_view_) parameter_view_ = followed(*parameter_view_, without_seed(scene_.formula));
    last_framing_ = framing_;
}

void Workspace::set_formula(const Formula& formula) {
    const auto too_deep = [&](const View& view) { return log10_of(view.zoom) > deepest_zoom_log10(formula); };
    const bool surfaces = too_deep(scene_.view);
    // The library's view stays while its text is edited.
    const bool goes_home = is_framing_of(scene_.view, home_view(scene_.formula)) || (!formula.typed && at_home());
    const bool forgets_plane =
        parameter_view_ &&
        (too_deep(*parameter_view_) || is_framing_of(*parameter_view_, home_view(without_seed(scene_.formula))));
    edit([&](Scene& scene) {
        scene.formula = formula;
        if (goes_home || surfaces) scene.view = frame(home_view(formula));
    });
    if (forgets_plane) parameter_view_.reset();
    if (surfaces) camera_.stop();
}

void Workspace::set_steps(const std::vector<Step>& steps) { set_formula({steps, scene_.formula.julia}); }

void Workspace::set_typed(const TypedFormula& typed) {
    Formula formula{.julia = scene_.formula.julia};
    hadal::set_typed(formula, typed);
    set_formula(formula);
}

void Workspace::set_seed(const Point& seed) {
    const View left = scene_.view;
    const bool entering = !scene_.formula.julia;
    edit([&](Scene& scene) {
        scene.formula.julia = seed;
        if (entering) scene.view = frame(library_home(scene.formula));
    });
    if (entering) {
        parameter_view_ = left;
        camera_.stop();
    }
}

void Workspace::toggle_julia() {
    if (scene_.formula.julia) {
        edit([&](Scene& scene) {
            scene.formula.julia.reset();
            scene.view = parameter_view_ ? *parameter_view_ : frame(library_home(scene.formula));
        });
        camera_.stop();
    } else if (cursor_) {
        const Point point = point_at(scene_.view, size(), *cursor_);
        const int places = pixel_places(scene_.view, size()) + 2;
        set_seed({point.re.rounded(places), point.im.rounded(places)});
    } else {
        set_seed(unframed_view().center);
    }
}

void Workspace::advance(double now) {
    now_ = std::max(now_, now);
    toasts_.expire(now_);
    apply(camera_.advance(now_, size()));
}

void Workspace::apply(const Move& move) {
    if (!move.view && move.pan == Vec2{} && move.doublings == 0) return;
    const double wanted = log10_of(scene_.view.zoom) + move.doublings * std::log10(2.0);
    try {
        edit([&](Scene& scene) {
            const double doublings = allowed_doublings(scene.formula, scene.view, move.doublings);
            scene.view =
                move.view ? *move.view : zoomed(panned(scene.view, size(), move.pan), size(), move.anchor, doublings);
        });
    } catch (const std::runtime_error& error) {
        camera_.stop();
        tell({Tone::failure, error.what()});
    }
    if (const double deepest = deepest_zoom_log10(scene_.formula); move.doublings > 0 && wanted > deepest) {
        camera_.stop_zooming();
        tell({Tone::note, deepest == max_zoom_log10 ? fmt::format("This is the deepest zoom: 1e{}", deepest)
                                                    : fmt::format("This formula zooms only to 1e{}, because {}",
                                                                  deepest, *scene_.formula.typed->why_not_deep())});
    } else if (move.doublings < 0 && wanted < min_zoom_log10) {
        camera_.stop_zooming();
        tell({Tone::note, "This is the widest view"});
    }
}

}  // namespace hadal
