#include "render/plan/channel_store.hpp"

namespace hadal {

ChannelSet channels_for(const Look& look, const Formula& formula) {
    const bool trap = look.trap.strength > 0;
    return {.stripe_count = look.stripes.strength > 0 ? look.stripes.count : 0,
            .trap = trap,
            .trap_shape = trap ? look.trap.shape : TrapShape::cross,
            .period = look.inside_by_period,
            .root = look.roots.strength > 0 && look.curve != Curve::bands && may_converge(formula),
            .gradient = (look.filaments.strength > 0 || look.relief.depth > 0) && has_true_gradient(formula)};
}

size_t bytes_per_sample(const ChannelSet& set) {
    size_t bytes = 0;
    for_each_channel(set, [&]<class T>(T* Channels::*) { bytes += sizeof(T); });
    return bytes;
}

ChannelStore::ChannelStore(Backend& backend, const ChannelSet& set, size_t samples) : set_(set) {
    for_each_channel(set, [&]<class T>(T* Channels::* channel) {
        memory_.push_back(backend.allocate_bytes(samples * sizeof(T), Side::backend));
        channels_.*channel = static_cast<T*>(static_cast<void*>(memory_.back().get()));
    });
}

void ChannelStore::copy(Backend& backend, size_t first, const Channels& from, size_t samples) {
    for_each_channel(set_, [&](auto channel) { backend.copy(channels_.*channel + first, from.*channel, samples); });
}

}  // namespace hadal
