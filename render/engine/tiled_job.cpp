#include "render/engine/tiled_job.hpp"

#include <algorithm>

#include "render/engine/survey.hpp"

namespace hadal {
namespace {

// A picture of the same shape with at most `samples` samples.
Size reduced(Size size, size_t samples) {
    const double scale = std::min(1.0, std::sqrt(static_cast<double>(samples) / static_cast<double>(size.area())));
    return {std::max(1, static_cast<int>(size.width * scale)), std::max(1, static_cast<int>(size.height * scale))};
}

constexpr size_t survey_samples = 32'768;

}  // namespace

TiledJob::TiledJob(const Workshop& workshop, RenderRequest request)
    : workshop_(workshop),
      request_(std::move(request)),
      planner_(workshop, false),
      shader_(workshop.backend),
      limit_(request_.scene.iterations.limit != 0 ? request_.scene.iterations.limit : least_automatic_limit) {
    ticket_->result = promise_.get_future();
}

TiledJob::~TiledJob() {
    if (!ended_) promise_.set_exception(std::make_exception_ptr(Cancelled()));
}

Turn TiledJob::take_turn() {
    try {
        const Turn turn = work();
        if (needs_survey() || (next_row_ < request_.size.height && request_.output != Output::nothing)) return turn;
        ticket_->fraction = 1;
        promise_.set_value(request_.scene);
    } catch (...) {
        promise_.set_exception(std::current_exception());
    }
    ended_ = true;
    return Turn::announced;
}

bool TiledJob::needs_survey() const {
    const bool needs_range = request_.output != Output::samples && request_.scene.look.range.span == 0;
    return request_.scene.iterations.limit == 0 || needs_range;
}

Patch TiledJob::next_patch() const {
    Size picture = request_.size;
    int rows = std::clamp(static_cast<int>(std::min<size_t>(workshop_.band_samples / picture.width, max_side)), 1,
                          picture.height - next_row_);
    // A picture of one band is its own survey.
    if (needs_survey() && (rows < picture.height || request_.output == Output::nothing)) {
        picture = reduced(picture, survey_samples);
        rows = picture.height;
    }
    return {request_.scene.view, request_.scene.formula, picture, next_row_, rows, limit_};
}

bool TiledJob::begin_pass() {
    const Patch patch = next_patch();
    const Scene& scene = request_.scene;
    const uint64_t orbit_limit = scene.iterations.limit != 0 ? limit_ : Planner::with_headroom(limit_);
    std::optional<Plan> plan =
        planner_.plan(patch, {scene.view, scene.formula, request_.size, 0, request_.size.height, orbit_limit});
    ticket_->orbit_steps = planner_.orbit_steps().value_or(0);
    if (!plan) return false;
    if (too_low_) {
        pass_.emplace(workshop_.backend, std::move(*plan), *too_low_, limit_);
        too_low_.reset();
    } else {
        pass_.emplace(workshop_.backend, std::move(*plan), patch);
    }
    return true;
}

Turn TiledJob::work() {
    if (request_.output == Output::nothing && !needs_survey()) return Turn::worked;
    if (!pass_ && !begin_pass()) return Turn::idle;
    Pass& pass = *pass_;
    pass.run_slice(workshop_.slice_seconds);
    const std::shared_ptr<const Field> field = pass.field();
    const bool is_band = field->patch.picture == request_.size;
    if (is_band && !pass.raises_limit()) {
        ticket_->fraction = (next_row_ + pass.fraction() * field->patch.rows) / request_.size.height;
    }
    if (!pass.done()) return Turn::worked;

    const uint64_t orbit_steps = pass.plan().orbit_steps;
    pass_.reset();
    if (needs_survey()) read_survey(field, orbit_steps);
    if (is_band && !needs_survey()) deliver(*field);
    return Turn::worked;
}

void TiledJob::read_survey(const std::shared_ptr<const Field>& field, uint64_t orbit_steps) {
    const Survey survey(workshop_.backend, *field, orbit_steps);
    Scene& scene = request_.scene;
    if (const auto raised = survey.raised_limit(); raised && scene.iterations.limit == 0) {
        limit_ = *raised;
        too_low_ = field;
        return;
    }
    scene.iterations.limit = limit_;
    if (scene.look.range.span == 0) scene.look.range = survey.range().value_or(CountRange{true, 0, 1});
}

void TiledJob::deliver(const Field& field) {
    Backend& backend = workshop_.backend;
    const Size size = field.patch.size();
    next_row_ += size.height;
    if (request_.output == Output::pixels) {
        shader_.adopt(request_.scene);
        const Array<Pixel> pixels = backend.allocate<Pixel>(size.area(), Side::host);
        backend.fill_host(pixels.get(), size.area(), [&](Pixel* to) { shader_.shade(field, to); });
        request_.deliver({request_.scene, field.patch.first_row, size.height, {pixels.get(), size.area()}, {}});
    } else if (request_.output == Output::counts) {
        const Array<double> counts = backend.allocate<double>(size.area(), Side::host);
        backend.fill_host(counts.get(), size.area(),
                          [&](double* to) { backend.apply({CountKernel{field.samples(), to, size.width}}, size); });
        request_.deliver({request_.scene, field.patch.first_row, size.height, {}, {counts.get(), size.area()}});
    }
}

}  // namespace hadal
