#include "render/paint/supersampler.hpp"

namespace hadal {
namespace {

// Steps of the plastic number's inverse powers cover the pixel evenly, however many are taken. Sample 0 is the centre.
Vec2 jitter_of(int sample) {
    const auto part = [&](double step) {
        const double place = 0.5 + step * sample;
        return (std::floor((place - std::floor(place)) * 64) - 31.5) / 64;
    };
    return {part(0.7548776662466927), part(0.5698402909980532)};
}

}  // namespace

Supersampler::Supersampler(Backend& backend, const Shader& shader, const Field& field, int samples)
    : backend_(&backend),
      shader_(&shader),
      patch_(field.patch),
      samples_(samples),
      means_(backend.allocate<Mean>(patch_.size().area(), Side::backend)) {
    const Size size = patch_.size();
    backend.apply(AverageKernel{view_of(field), shader.shading(), means_.get()}, size);
    if (done()) return;
    const Array<uint8_t> contrast = backend.allocate<uint8_t>(size.area(), Side::backend);
    mask_ = backend.allocate<uint8_t>(size.area(), Side::backend);
    backend.apply(ContrastKernel{means_.get(), size, contrast.get()}, size);
    backend.apply(
        SampleMaskKernel{contrast.get(), size, shader.shading().reads_slopes || patch_.channels.interior, mask_.get()},
        size);
}

Contrast Supersampler::least_contrast() const {
    return taken_ < std::max(samples_ / 4, 4) ? medium_contrast : high_contrast;
}

bool Supersampler::run_slice(double seconds, const MakePlan& make_plan) {
    if (!pass_) {
        Patch patch = patch_;
        patch.jitter = jitter_of(taken_);
        std::optional<Plan> plan = make_plan(patch);
        if (!plan) return false;
        pass_.emplace(*backend_, std::move(*plan), patch,
                      Selection{mask_.get(), static_cast<uint8_t>(least_contrast() << 4U)});
    }
    pass_->run_slice(seconds);
    if (!pass_->done()) return true;

    const float share = 1 / static_cast<float>(taken_ + 1);
    backend_->apply(
        AverageKernel{view_of(*pass_->field()), shader_->shading(), means_.get(), mask_.get(), least_contrast(), share},
        patch_.size());
    pass_.reset();
    ++taken_;
    return true;
}

double Supersampler::fraction() const { return (taken_ + (pass_ ? pass_->fraction() : 0)) / samples_; }

void Supersampler::resolve(LinearRgb* light) const {
    backend_->apply(LightKernel{means_.get(), patch_.picture.width, light}, patch_.size());
}

void Supersampler::resolve(Pixel* pixels) const {
    const Size size = patch_.size();
    backend_->apply(ResolveKernel{means_.get(), shader_->shading().encoding, size.width, patch_.first_row, pixels},
                    size);
}

}  // namespace hadal
