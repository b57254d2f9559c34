#include "render/paint/supersampler.hpp"

#include <algorithm>
#include <utility>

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

// Only a parameter plane's inside, and a formula with no true gradient, need their neighbours at the same jitter.
bool needs_neighbours(const Shading& shading, const ChannelSet& channels) {
    return (shading.reads_slopes && !channels.gradient) || (channels.interior && !channels.approach);
}

// What is gathered along the orbit may have fine detail at any distance from the set.
bool is_smooth_away_from_the_set(const ChannelSet& channels) {
    return !channels.orbit_stats() && channels.typed_count == 0;
}

uint8_t least_mask(bool leads) { return (leads ? medium_contrast : high_contrast) << 4U; }

}  // namespace

std::vector<Supersampler::Jitter> Supersampler::jitters(int samples) {
    const int leaders = std::min(std::max(samples / 4, 4), samples);
    std::vector<Vec2> leading{{}};
    for (int i = 1; i < leaders; ++i) leading.push_back(jitter_of(i));
    std::vector<std::vector<Jitter>> groups;
    groups.reserve(leading.size());
    for (const Vec2 offset : leading) groups.push_back({{offset, true}});
    for (int i = leaders; i < samples; ++i) {
        const auto nearest =
            std::ranges::min_element(leading, {}, [&](Vec2 each) { return norm(each - jitter_of(i)); });
        groups[nearest - leading.begin()].push_back({jitter_of(i), false});
    }
    std::vector<Jitter> order;
    for (const std::vector<Jitter>& group : groups) order.insert(order.end(), group.begin(), group.end());
    return order;
}

Supersampler::Supersampler(Backend& backend, const Shader& shader, std::shared_ptr<const Field> field, int samples)
    : backend_(&backend),
      shader_(&shader),
      first_(std::move(field)),
      leader_(first_),
      order_(jitters(samples)),
      means_(backend.allocate<Mean>(patch().size().area(), Side::backend)) {
    const Size size = patch().size();
    const FieldView view = view_of(*first_);
    backend.apply(AverageKernel{view, shader.shading(), means_.get()}, size);
    if (done()) return;
    const Array<uint8_t> contrast = backend.allocate<uint8_t>(size.area(), Side::backend);
    mask_ = backend.allocate<uint8_t>(size.area(), Side::backend);
    const auto* gradient = is_smooth_away_from_the_set(patch().channels) ? view.channels.gradient : nullptr;
    backend.apply(ContrastKernel{means_.get(), size, gradient, view.ln_degree, contrast.get()}, size);
    backend.apply(
        SampleMaskKernel{contrast.get(), size, needs_neighbours(shader.shading(), patch().channels), mask_.get()},
        size);
    list_samples();
    std::erase_if(order_, [&](const Jitter& jitter) { return listed_.high == 0 && !jitter.leads; });
    if (listed_.high + listed_.medium == 0) order_.resize(1);
}

void Supersampler::list_samples() {
    const auto pixels = static_cast<uint32_t>(patch().size().area());
    constexpr uint32_t row_pixels = SampleListKernel::columns * SampleListKernel::cell_pixels;
    const Size size{SampleListKernel::columns, static_cast<int>((pixels + row_pixels - 1) / row_pixels)};
    const auto cells = backend_->allocate<ContrastCounts>(size.area(), Side::backend);
    backend_->apply(SampleListKernel{mask_.get(), pixels, cells.get()}, size);
    std::vector<ContrastCounts> places(size.area());
    backend_->copy(places.data(), cells.get(), places.size());
    for (ContrastCounts& cell : places)
        cell = std::exchange(listed_, {listed_.high + cell.high, listed_.medium + cell.medium});
    for (ContrastCounts& cell : places) cell.medium += listed_.high;
    backend_->copy(cells.get(), places.data(), places.size());
    list_ = backend_->allocate<uint32_t>(pixels, Side::backend);
    backend_->apply(SampleListKernel{mask_.get(), pixels, cells.get(), list_.get()}, size);
}

bool Supersampler::run_slice(double seconds, const MakePlan& make_plan) {
    const Jitter& jitter = order_[taken_];
    if (!pass_) {
        Patch jittered = patch();
        jittered.jitter = jitter.offset;
        ChannelSet& channels = jittered.channels;
        if (jitter.leads) {
            leader_.reset();
        } else if (!needs_neighbours(shader_->shading(), channels)) {
            channels.gradient = channels.interior = channels.approach = false;
        }
        std::optional<Plan> plan = make_plan(jittered);
        if (!plan) return false;
        pass_.emplace(*backend_, std::move(*plan), jittered,
                      Selection{list_.get(), listed_.high + (jitter.leads ? listed_.medium : 0)});
    }
    pass_->run_slice(seconds);
    if (pass_->done()) add_pass(jitter);
    return true;
}

void Supersampler::add_pass(const Jitter& jitter) {
    if (jitter.leads) leader_ = pass_->field();
    leaders_taken_ += jitter.leads ? 1 : 0;
    ++taken_;
    FieldView view = view_of(*pass_->field());
    if (view.channels.gradient == nullptr) {
        view.channels.gradient = leader_->channels().gradient;
        view.channels.interior = leader_->channels().interior;
    }
    view.selected = mask_.get();
    view.least_selected = least_mask(jitter.leads);
    view.otherwise = first_->samples();
    backend_->apply(AverageKernel{view, shader_->shading(), means_.get(), mask_.get(),
                                  jitter.leads ? medium_contrast : high_contrast,
                                  1 / static_cast<float>(leaders_taken_), 1 / static_cast<float>(taken_)},
                    patch().size());
    pass_.reset();
}

double Supersampler::fraction() const {
    return (taken_ + (pass_ ? pass_->fraction() : 0)) / static_cast<double>(order_.size());
}

void Supersampler::resolve(LinearRgb* light) const {
    backend_->apply(LightKernel{means_.get(), patch().picture.width, light}, patch().size());
}

void Supersampler::resolve(Pixel* pixels) const {
    const Size size = patch().size();
    backend_->apply(ResolveKernel{means_.get(), shader_->shading().encoding, size.width, patch().first_row, pixels},
                    size);
}

}  // namespace hadal
