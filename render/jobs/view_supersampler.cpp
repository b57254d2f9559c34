#include "render/jobs/view_supersampler.hpp"

namespace hadal {
namespace {

constexpr double seconds_between_means = 0.15;

}  // namespace

StepResult ViewSupersampler::run_step(const std::shared_ptr<const Field>& field, const Look& look, int samples,
                                      const MakePlan& make_plan, Picture& picture) {
    done_ = samples == 1;
    if (done_) return StepResult::worked;
    if (!supersampler_) {
        shader_.adopt(look, field->patch.limit);
        supersampler_.emplace(context_.backend, shader_, field, samples);
        shown_samples_ = 1;
        shown_at_ = context_.clock();
        return StepResult::worked;
    }
    if (!supersampler_->done() && !supersampler_->run_slice(context_.slice_seconds, make_plan)) return StepResult::idle;
    picture.progress.antialiasing = supersampler_->fraction();
    done_ = supersampler_->done();
    if (!done_ &&
        (supersampler_->samples_taken() == shown_samples_ || context_.clock() - shown_at_ < seconds_between_means))
        return StepResult::worked;

    Array<Pixel> pixels = context_.backend.allocate<Pixel>(field->patch.size().area(), Side::backend);
    supersampler_->resolve(pixels.get());
    picture.antialiased = std::make_shared<const Antialiased>(Antialiased{field, look, std::move(pixels)});
    ++picture.version;
    shown_samples_ = supersampler_->samples_taken();
    shown_at_ = context_.clock();
    if (done_) supersampler_.reset();
    return StepResult::has_news;
}

}  // namespace hadal
