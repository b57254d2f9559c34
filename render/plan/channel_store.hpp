#pragma once

#include <vector>

#include "render/backend/backend.hpp"
#include "render/scene/formula.hpp"
#include "render/scene/look.hpp"

namespace hadal {

// Those that a Look reads, and that the formula has values for.
ChannelSet channels_for(const Look& look, const Formula& formula);

// False for the few typed formulas whose stages cannot carry the derivative. Their slopes come from neighbouring
// counts.
inline bool has_true_gradient(const Formula& formula) {
    return !is_interpreted(formula) || formula.typed->tangent_program() != nullptr;
}

size_t bytes_per_sample(const ChannelSet& set);

// Owns a set of channels in the back end's memory. They are not initialised.
class ChannelStore {
public:
    ChannelStore(Backend& backend, const ChannelSet& set, size_t samples);

    [[nodiscard]] const Channels& channels() const { return channels_; }
    // Copies the first `samples` values of each channel from `from`, which has them all, to the index `first` on.
    void copy(Backend& backend, size_t first, const Channels& from, size_t samples);

private:
    ChannelSet set_;
    Channels channels_;
    std::vector<Array<std::byte>> memory_;
};

}  // namespace hadal
