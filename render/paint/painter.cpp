#include "render/paint/painter.hpp"

#include <algorithm>
#include <map>

#include "render/backend/built_in_kernels.hpp"
#include "render/color/srgb.hpp"
#include "render/paint/flash_limiter.hpp"
#include "render/paint/placement.hpp"
#include "render/paint/shader.hpp"
#include "render/plan/survey.hpp"

namespace hadal {
namespace {

struct Candidate {
    std::shared_ptr<const Field> field;
    Placement placement;
    bool outdated;        // it shows another formula than the newest Field
    bool awaits_colours;  // roots or typed colourings, which would change it all
    double blur;
};

// Best first: the newest Field's formula, then those in their final colours, then the sharpest, then the newest.
std::vector<Candidate> ranked(const Picture& picture, const View& view, Size size) {
    std::vector<Candidate> candidates;
    for (const auto& field : picture.fields) {
        const Placement placement(field->patch, view, size);
        candidates.insert(candidates.begin(),
                          {field, placement, field->patch.formula != picture.fields.back()->patch.formula,
                           (field->patch.channels.root || field->patch.channels.typed_count != 0) && !field->complete,
                           std::max(placement.blur(), 1.001)});
    }
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& c) { return std::tuple(c.outdated, c.awaits_colours, c.blur); });
    return candidates;
}

ComposeSource source_of(const Candidate& candidate, const Pixel* pixels) {
    const auto& [origin, axes] = candidate.placement;
    const Vec2 half{0.5, 0.5};
    const Vec2 first = origin + axes * half - half;

    return {pixels, candidate.field->patch.size(), narrowed<float>(first), narrowed<float>(axes)};
}

std::optional<double> sharp_field_age(const Picture& picture, const Scene& scene, Size size) {
    std::optional<double> best;
    for (const auto& field : picture.fields) {
        if (!field->complete || field->patch.picture != size || field->patch.formula != scene.formula) continue;
        const double age = std::abs(log2_of(scene.view.zoom / field->patch.view.zoom));
        best = std::min(age, best.value_or(age));
    }
    return best;
}

// True if `field`, reprojected onto `view`, is still a picture: on the screen, and neither a dot nor a few samples.
// In a rush nobody can tell where a picture should be, so it is kept whole and sharp instead.
bool can_show(const Field& field, const View& view, Size screen, bool rushing) {
    const Placement placement(field.patch, view, screen);
    const Size size = field.patch.picture;
    const double magnification = placement.blur() * size.height / screen.height;
    const double least = rushing ? 0.5 : 1.0 / 16;
    const double most = rushing ? 2 : std::max(size.height / 8.0, 4.0);
    const Vec2 middle = placement.origin + placement.axes * Vec2{screen.width / 2.0, screen.height / 2.0};
    const double reach = rushing ? 0.5 : 0.5 + 0.5 / magnification;
    return magnification >= least && magnification <= most && std::abs(middle.x / size.width - 0.5) < reach &&
           std::abs(middle.y / size.height - 0.5) < reach;
}

bool is_picture_of(const Field& field, const View& view, Size size) {
    return field.complete && field.patch.picture == size && field.patch.view == view;
}

}  // namespace

bool suits(const CountRange& range, const CountRange& own) {
    const auto [narrow, wide] = std::minmax(range.span, own.span);
    return std::abs(range.start - own.start) <= 8 * wide && wide <= 32 * narrow;
}

struct Painter::State {
    struct Colored {
        std::optional<CountRange> own_range;
        Array<Pixel> pixels{};  // null if they are out of date
    };

    Backend& backend;
    Shader shader{backend};
    Shader apart_shader{backend};  // for a Field that the scene's values do not suit
    FlashLimiter limiter{backend};
    std::map<std::shared_ptr<const Field>, Colored> colored{};
    View painted_view{};
    std::weak_ptr<const Field> painted_newest{};
    bool waiting = false;  // the painted view is not the scene's

    const Pixel* colors_of(const std::shared_ptr<const Field>& field, const Scene& scene) {
        auto found = colored.find(field);
        if (found == colored.end()) found = colored.emplace(field, Colored{Survey(backend, *field).range()}).first;
        auto& [own_range, pixels] = found->second;
        if (pixels) return pixels.get();

        // A picture that waits is of another place, which a fixed range and limit were not chosen for.
        Look look = scene.look;
        if ((look.range.automatic || waiting) && own_range && !suits(look.range, *own_range)) look.range = *own_range;
        const bool apart = waiting || look.range != scene.look.range;
        if (apart) apart_shader.adopt(look, waiting ? field->patch.limit : scene.iterations.limit);
        Array<Pixel> fresh = backend.allocate<Pixel>(field->patch.size().area(), Side::backend);
        (apart ? apart_shader : shader).shade(*field, fresh.get());
        pixels = std::move(fresh);
        return pixels.get();
    }

    // If no Field can show the wanted view, the picture stays where it was until the next Field, and then shows that.
    View view_to_paint(const Picture& picture, const View& wanted, Size size) {
        if (picture.fields.empty()) return wanted;
        const std::shared_ptr<const Field>& newest = picture.fields.back();
        const bool rushing = limiter.rushing();
        const auto serves = [&](const auto& field) {
            return (field == newest || (!rushing && field->patch.formula == newest->patch.formula)) &&
                   can_show(*field, wanted, size, rushing);
        };
        if (std::ranges::any_of(picture.fields, serves)) {
            painted_view = wanted;
        } else if (painted_newest.lock() != newest) {
            painted_view = newest->patch.view;
        }
        painted_newest = newest;
        return painted_view;
    }

    void paint(const Picture& picture, const Scene& scene, Size size, Pixel* target) {
        std::erase_if(colored, [&](const auto& entry) { return std::ranges::count(picture.fields, entry.first) == 0; });
        const View view = view_to_paint(picture, scene.view, size);
        const bool recoloured = shader.adopt(scene.look, scene.iterations.limit);
        const bool waited = std::exchange(waiting, view != scene.view);
        if (recoloured || waiting != waited) {
            for (auto& [field, colors] : colored) colors.pixels.reset();
        }
        const Antialiased* antialiased = picture.antialiased && look_alike(picture.antialiased->look, scene.look)
                                             ? picture.antialiased.get()
                                             : nullptr;

        ComposeKernel compose;
        for (const Candidate& candidate : ranked(picture, view, size)) {
            const Field& field = *candidate.field;
            const bool is_antialiased = antialiased != nullptr && antialiased->field == candidate.field;
            if (compose.count == 0 && is_picture_of(field, scene.view, size)) {
                return is_antialiased ? backend.copy(target, antialiased->pixels.get(), size.area())
                                      : shader.shade(field, target);
            }
            compose.sources[compose.count++] =
                source_of(candidate, is_antialiased ? antialiased->pixels.get() : colors_of(candidate.field, scene));
            const bool hides_the_rest = field.complete && candidate.placement.covers(field.patch.picture, size, 1);
            if (hides_the_rest || compose.count == max_sources) break;
        }
        compose.blank = opaque(scene.look.palette.stops.front().color);
        compose.target = target;
        compose.width = size.width;
        backend.apply(compose, size);
    }
};

Painter::Painter(Backend& backend) : state_(new State{backend}) {}

Painter::~Painter() = default;

Painted Painter::paint(const Picture& picture, const Scene& scene, Size size, Pixel* target, Side side,
                       std::optional<double> now) {
    FlashLimiter& limiter = state_->limiter;
    if (now) limiter.follow(scene.view, *now);
    const auto fill = [&](Pixel* shown) {
        limiter.show(size, shown, [&](Pixel* pixels) { state_->paint(picture, scene, size, pixels); });
    };
    if (side == Side::backend) {
        fill(target);
    } else {
        state_->backend.fill_host(target, size.area(), fill);
    }
    return {sharp_field_age(picture, scene, size), limiter.fading()};
}

}  // namespace hadal
