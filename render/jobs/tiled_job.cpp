#include "render/jobs/tiled_job.hpp"

#include <algorithm>
#include <utility>

#include "render/plan/survey.hpp"

namespace hadal {
namespace {

// A picture of the same shape with at most `samples` samples.
Size reduced(Size size, size_t samples) {
    const double scale = std::min(1.0, std::sqrt(static_cast<double>(samples) / static_cast<double>(size.area())));
    return {std::max(1, static_cast<int>(size.width * scale)), std::max(1, static_cast<int>(size.height * scale))};
}

RenderRequest with_iterations(RenderRequest request) {
    request.scene.iterations = iterations_for(request.scene.formula, request.scene.iterations);
    return request;
}

constexpr size_t survey_samples = 1U << 18U;

}  // namespace

TiledJob::TiledJob(const RenderContext& context, RenderRequest request)
    : Job(request.priority),
      context_(with_references(context, request.references)),
      request_(with_iterations(std::move(request))),
      planner_(context_, false),
      shader_(context.backend),
      limit_(request_.scene.iterations.limit != 0 ? request_.scene.iterations.limit : least_automatic_limit) {}

bool TiledJob::is_colored() const {
    return request_.output == Output::pixels || request_.output == Output::light || request_.output == Output::raw;
}

// A picture of one band is its own survey.
bool TiledJob::surveys_apart() const {
    return needs_survey() && (band_rows() < request_.size.height || request_.output == Output::nothing);
}

bool TiledJob::needs_survey() const {
    const bool needs_range = request_.output != Output::samples && request_.scene.look.range.span == 0;
    return request_.scene.iterations.limit == 0 || needs_range;
}

// A picture that needs more than one band gets smaller ones, to hold a poster's memory down.
int TiledJob::band_rows() const {
    const auto [width, height] = request_.size;
    const bool is_bulky = request_.output == Output::light || request_.output == Output::raw;
    if (request_.size.area() <= context_.band_samples / (is_bulky ? 4 : 1)) return height;
    return std::clamp(static_cast<int>(context_.band_samples / 6 / width), 1, height - next_row_);
}

Patch TiledJob::next_patch() const {
    const Scene& scene = request_.scene;
    const int height = request_.size.height;
    if (surveys_apart()) {
        const Size picture = reduced(request_.size, survey_samples);
        return {scene.view, scene.formula, picture, 0, picture.height, limit_};
    }

    const bool needs_distance = needs_raw() || request_.quantity == Quantity::distance;
    const int apron = is_colored() || needs_distance ? apron_rows : 0;
    const int first = std::max(next_row_ - apron, 0);
    const int end = std::min(next_row_ + band_rows() + apron, height);
    Patch patch{scene.view, scene.formula, request_.size, first, end - first, limit_};
    if (is_colored()) patch.serve(scene.look);
    if (needs_distance) patch.channels = {.escape_angle = needs_raw(), .gradient = has_true_gradient(scene.formula)};
    return patch;
}

std::optional<Plan> TiledJob::plan_for(const Patch& patch) {
    const Scene& scene = request_.scene;
    const uint64_t orbit_limit = scene.iterations.limit != 0 ? limit_ : Planner::with_headroom(patch.limit);
    std::optional<Plan> plan =
        planner_.plan(patch, {scene.view, scene.formula, request_.size, 0, request_.size.height, orbit_limit});
    handle()->orbit_steps = planner_.orbit_steps().value_or(0);
    return plan;
}

bool TiledJob::begin_pass() {
    const Patch patch = next_patch();
    std::optional<Plan> plan = plan_for(patch);
    if (!plan) return false;
    if (too_low_) {
        pass_.emplace(context_.backend, std::move(*plan), patch, *too_low_);
        too_low_.reset();
    } else {
        pass_.emplace(context_.backend, std::move(*plan), patch);
    }
    return true;
}

StepResult TiledJob::work() {
    if (!needs_survey() && (request_.output == Output::nothing || next_row_ == request_.size.height))
        return end(request_.scene);
    if (search_) return search_limit();
    if (request_.has_room && !request_.has_room() && !pass_ && !supersampler_) return StepResult::idle;
    return supersampler_ ? anti_alias() : iterate();
}

void TiledJob::report(double band_share) {
    handle()->fraction = (next_row_ + band_share * band_rows()) / request_.size.height;
}

StepResult TiledJob::iterate() {
    if (!pass_ && !begin_pass()) return StepResult::idle;
    pass_->run_slice(context_.slice_seconds);
    const std::shared_ptr<const Field> field = pass_->field();
    const bool is_band = !surveys_apart();
    if (is_band && !pass_->raises_limit()) report(pass_->fraction() / (is_colored() ? request_.samples : 1));
    if (!pass_->done()) return StepResult::worked;

    if (request_.scene.iterations.limit == 0) {
        search_.emplace(context_.backend, field, pass_->plan(),
                        channels_for(request_.scene.look, request_.scene.formula).cycles());
        pass_.reset();
    } else {
        pass_.reset();
        use_field(field);
    }
    return StepResult::worked;
}

StepResult TiledJob::search_limit() {
    if (!search_->done()) {
        const auto make_plan = [&](const Patch& patch) { return plan_for(patch); };
        return search_->run_slice(context_.slice_seconds, make_plan) ? StepResult::worked : StepResult::idle;
    }
    const LimitSearch search = *std::exchange(search_, std::nullopt);
    if (search.limit() > limit_) {
        limit_ = search.limit();
        too_low_ = search.field();
    } else {
        handle()->undecided = search.undecided();
        use_field(search.field());
    }
    return StepResult::worked;
}

StepResult TiledJob::anti_alias() {
    if (!supersampler_->done()) {
        const bool worked =
            supersampler_->run_slice(context_.slice_seconds, [&](const Patch& patch) { return plan_for(patch); });
        report(supersampler_->fraction());
        return worked ? StepResult::worked : StepResult::idle;
    }
    const Patch& patch = supersampler_->patch();
    if (request_.output == Output::pixels) {
        deliver(patch, &Band::pixels, [&](Pixel* to) { supersampler_->resolve(to); });
    } else {
        deliver(patch, &Band::light, [&](LinearRgb* to) { supersampler_->resolve(to); });
    }
    supersampler_.reset();
    return StepResult::worked;
}

// The Field's limit is the final one.
void TiledJob::use_field(const std::shared_ptr<const Field>& done) {
    const Field& field = *done;
    const bool is_band = !surveys_apart();
    if (needs_survey()) {
        Scene& scene = request_.scene;
        scene.iterations.limit = limit_;
        if (scene.look.range.span == 0)
            scene.look.range = Survey(context_.backend, field).range().value_or(CountRange{true, 0, 1});
    }
    if (is_band) use_band(done);
}

void TiledJob::use_band(const std::shared_ptr<const Field>& band) {
    const Field& field = *band;
    Backend& backend = context_.backend;
    const Size size = field.patch.size();
    if (request_.output == Output::counts) {
        deliver(field.patch, &Band::counts, [&](double* to) {
            if (request_.quantity == Quantity::distance) return backend.apply(DistanceKernel{view_of(field), to}, size);
            backend.apply(CountKernel{field.samples(), to, size.width, request_.quantity == Quantity::whole_count},
                          size);
        });
    } else if (needs_raw()) {
        const FieldView view = view_of(field);
        raw_ = fetched<RawSample>(field.patch, [&](RawSample* to) { backend.apply(RawKernel{view, to}, size); });
    } else if (is_colored()) {
        shader_.adopt(request_.scene.look, limit_);
        if (request_.samples > 1 || request_.output != Output::pixels) {
            supersampler_.emplace(backend, shader_, band, request_.samples);
        } else {
            deliver(field.patch, &Band::pixels, [&](Pixel* to) { shader_.shade(field, to); });
        }
    } else {
        next_row_ += band_rows();
    }
}

template <class T, class Fill>
Array<T> TiledJob::fetched(const Patch& patch, const Fill& fill) {
    Array<T> values = context_.backend.allocate<T>(patch.size().area(), Side::host);
    context_.backend.fill_host(values.get(), patch.size().area(), fill);
    return values;
}

template <class T, class Fill>
void TiledJob::deliver(const Patch& patch, std::span<const T> Band::* values, const Fill& fill) {
    const Array<T> all = fetched<T>(patch, fill);
    const Array<RawSample> raw = std::move(raw_);
    Band band{request_.scene, next_row_, band_rows(), {}, {}};
    const size_t first = Size{patch.picture.width, next_row_ - patch.first_row}.area();
    const size_t count = Size{patch.picture.width, band.rows}.area();
    band.*values = {all.get() + first, count};
    if (raw) band.raw = {raw.get() + first, count};
    request_.deliver(band);
    next_row_ += band.rows;
}

}  // namespace hadal
