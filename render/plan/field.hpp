#pragma once

#include "render/iterate/grid.hpp"
#include "render/plan/channel_store.hpp"
#include "render/scene/layers.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

// Which samples a Field holds: the pixel centres of some rows of a picture.
struct Patch {
    View view;
    Formula formula;
    Size picture;
    int first_row = 0;
    int rows = 0;
    uint64_t limit = 0;
    ChannelSet channels{};
    Vec2 jitter{};  // added to each pixel centre, in pixels; a multiple of 1/128
    Polar polar{};
    std::vector<TypedColouring> colourings{};  // that the typed channels hold, if it has those

    [[nodiscard]] Size size() const { return {picture.width, rows}; }
    // Gives it the channels that the Look reads in its formula.
    void serve(const Look& look) {
        channels = channels_for(look, formula);
        colourings = typed_colourings(look);
    }
    bool operator==(const Patch&) const = default;
};

// The results of iterating a Patch, in the back end's memory. Once published it never changes.
class Field {
public:
    // The samples are not initialised.
    Field(Backend& backend, Patch where)
        : patch(std::move(where)), store_(backend, patch.channels, patch.size().area()) {}

    // Those beside the count and the gradient are filled in once the Field is complete.
    [[nodiscard]] const Channels& channels() const { return store_.channels(); }
    [[nodiscard]] Samples samples() const { return channels().samples(); }

    // A copy of what the first run fills, which is not complete. `as` has the same size, and no channel that this
    // lacks.
    [[nodiscard]] std::shared_ptr<Field> clone(Backend& backend, const Patch& as) const {
        auto result = std::make_shared<Field>(backend, as);
        const ChannelSet filled{
            .period = as.channels.period, .gradient = as.channels.gradient, .interior = as.channels.interior};
        for_each_channel(filled, [&](auto channel, size_t /*values*/) {
            backend.copy(result->channels().*channel, channels().*channel, patch.size().area());
        });
        return result;
    }

    Patch patch;
    bool complete = false;  // no sample is pending

private:
    ChannelStore store_;
};

}  // namespace hadal
