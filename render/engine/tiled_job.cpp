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

// A picture that needs more than one band gets smaller ones, to hold a poster's memory down.
int TiledJob::band_rows() const {
    const auto [width, height] = request_.size;
    if (request_.size.area() <= workshop_.band_samples) return height;
    return std::clamp(static_cast<int>(workshop_.band_samples / 4 / width), 1, height - next_row_);
}

Patch TiledJob::next_patch() const {
    const Scene& scene = request_.scene;
    const int height = request_.size.height;
    // A picture of one band is its own survey.
    if (needs_survey() && (band_rows() < height || request_.output == Output::nothing)) {
        const Size picture = reduced(request_.size, survey_samples);
        return {scene.view, scene.formula, picture, 0, picture.height, limit_};
    }
    const bool is_colored = request_.output == Output::pixels;
    const int apron = is_colored ? apron_rows : 0;
    const int first = std::max(next_row_ - apron, 0);
    const int end = std::min(next_row_ + band_rows() + apron, height);
    return {scene.view,
            scene.formula,
            request_.size,
            first,
            end - first,
            limit_,
            is_colored ? details_for(scene.look) : DetailSpec{}};
}

std::optional<Plan> TiledJob::plan_for(const Patch& patch) {
    const Scene& scene = request_.scene;
    const uint64_t orbit_limit = scene.iterations.limit != 0 ? limit_ : Planner::with_headroom(limit_);
    std::optional<Plan> plan =
        planner_.plan(patch, {scene.view, scene.formula, request_.size, 0, request_.size.height, orbit_limit});
    ticket_->orbit_steps = planner_.orbit_steps().value_or(0);
    return plan;
}

bool TiledJob::begin_pass() {
    const Patch patch = next_patch();
    std::optional<Plan> plan = plan_for(patch);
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
    return canvas_ ? anti_alias() : iterate();
}

void TiledJob::report(double band_share) {
    ticket_->fraction = (next_row_ + band_share * band_rows()) / request_.size.height;
}

Turn TiledJob::iterate() {
    if (!pass_ && !begin_pass()) return Turn::idle;
    pass_->run_slice(workshop_.slice_seconds);
    const std::shared_ptr<const Field> field = pass_->field();
    const bool is_band =
        field->patch.picture == request_.size && !(needs_survey() && band_rows() < request_.size.height);
    if (is_band && !pass_->raises_limit())
        report(pass_->fraction() / (request_.output == Output::pixels ? request_.samples : 1));
    if (!pass_->done()) return Turn::worked;

    const uint64_t orbit_steps = pass_->plan().orbit_steps;
    pass_.reset();
    if (needs_survey()) read_survey(field, orbit_steps);
    if (is_band && !needs_survey()) use_band(*field);
    return Turn::worked;
}

Turn TiledJob::anti_alias() {
    if (!canvas_->run_slice(workshop_.slice_seconds, [&](const Patch& patch) { return plan_for(patch); }))
        return Turn::idle;
    report(canvas_->fraction());
    if (canvas_->done()) {
        deliver(canvas_->patch(), &Band::pixels, [&](Pixel* to) { canvas_->resolve(to); });
        canvas_.reset();
    }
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

void TiledJob::use_band(const Field& field) {
    Backend& backend = workshop_.backend;
    const Size size = field.patch.size();
    if (request_.output == Output::counts) {
        deliver(field.patch, &Band::counts,
                [&](double* to) { backend.apply({CountKernel{field.samples(), to, size.width}}, size); });
    } else if (request_.output == Output::pixels) {
        shader_.adopt(request_.scene.look, limit_);
        if (request_.samples > 1) {
            canvas_.emplace(backend, shader_, field, request_.samples);
        } else {
            deliver(field.patch, &Band::pixels, [&](Pixel* to) { shader_.shade(field, to); });
        }
    } else {
        next_row_ += band_rows();
    }
}

template <class T, class Fill>
void TiledJob::deliver(const Patch& patch, std::span<const T> Band::* values, const Fill& fill) {
    const Size size = patch.size();
    const Array<T> all = workshop_.backend.allocate<T>(size.area(), Side::host);
    workshop_.backend.fill_host(all.get(), size.area(), fill);
    Band band{request_.scene, next_row_, band_rows(), {}, {}};
    band.*
        values = {all.get() + Size{size.width, next_row_ - patch.first_row}.area(), Size{size.width, band.rows}.area()};
    request_.deliver(band);
    next_row_ += band.rows;
}

}  // namespace hadal
