#include "render/engine/painter.hpp"

#include <algorithm>
#include <map>

#include "render/engine/kernels.hpp"
#include "render/engine/placement.hpp"
#include "render/engine/shader.hpp"

namespace hadal {
namespace {

struct Candidate {
    std::shared_ptr<const Field> field;
    Placement placement;
    bool outdated;  // it shows another formula than the newest Field
    double blur;
};

// Best first: the newest Field's formula, then the sharpest, then the newest.
std::vector<Candidate> ranked(const Picture& picture, const View& view, Size size) {
    std::vector<Candidate> candidates;
    for (const auto& field : picture.fields) {
        const Placement placement(field->patch, view, size);
        candidates.insert(candidates.begin(),
                          {field, placement, field->patch.formula != picture.fields.back()->patch.formula,
                           std::max(placement.blur(), 1.001)});
    }
    std::ranges::stable_sort(candidates, {}, [](const Candidate& c) { return std::pair(c.outdated, c.blur); });
    return candidates;
}

Layer layer_of(const Candidate& candidate, const Pixel* pixels) {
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

}  // namespace

struct Painter::State {
    Backend& backend;
    Shader shader;
    std::map<std::shared_ptr<const Field>, Array<Pixel>> shaded;

    const Pixel* colors_of(const std::shared_ptr<const Field>& field) {
        if (const auto found = shaded.find(field); found != shaded.end()) return found->second.get();
        Array<Pixel> pixels = backend.allocate<Pixel>(field->patch.size().area(), Side::backend);
        shader.shade(*field, pixels.get());
        return shaded.emplace(field, std::move(pixels)).first->second.get();
    }

    void paint(const Picture& picture, const Scene& scene, Size size, Pixel* target) {
        if (shader.adopt(scene.look, scene.iterations.limit)) shaded.clear();
        const Polished* polished =
            picture.polished && look_alike(picture.polished->look, scene.look) ? picture.polished.get() : nullptr;
        std::erase_if(shaded, [&](const auto& entry) { return std::ranges::count(picture.fields, entry.first) == 0; });

        ComposeKernel compose;
        for (const Candidate& candidate : ranked(picture, scene.view, size)) {
            const Field& field = *candidate.field;
            const bool is_polished = polished != nullptr && polished->field == candidate.field;
            if (compose.count == 0 && field.complete && field.patch.picture == size && field.patch.view == scene.view) {
                return is_polished ? backend.copy(target, polished->pixels.get(), size.area())
                                   : shader.shade(field, target);
            }
            compose.layers[compose.count++] =
                layer_of(candidate, is_polished ? polished->pixels.get() : colors_of(candidate.field));
            const bool hides_the_rest = field.complete && candidate.placement.covers(field.patch.picture, size, 1);
            if (hides_the_rest || compose.count == max_layers) break;
        }
        compose.blank = opaque(scene.look.palette.stops.front().color);
        compose.target = target;
        compose.width = size.width;
        backend.apply({compose}, size);
    }
};

Painter::Painter(Backend& backend) : state_(new State{backend, Shader(backend), {}}) {}

Painter::~Painter() = default;

Painted Painter::paint(const Picture& picture, const Scene& scene, Size size, Pixel* target, Side side) {
    const auto fill = [&](Pixel* pixels) { state_->paint(picture, scene, size, pixels); };
    if (side == Side::backend) {
        fill(target);
    } else {
        state_->backend.fill_host(target, size.area(), fill);
    }
    return {sharp_field_age(picture, scene, size)};
}

}  // namespace hadal
