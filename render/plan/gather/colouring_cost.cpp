#include "render/plan/gather/colouring_cost.hpp"

#include <fmt/format.h>

namespace hadal {

std::optional<std::string> cost_note(const TypedColouring& colouring, const Scene& scene) {
    constexpr double first_zoom_with_jumps_log10 = 9;
    if (colouring.traits().steps != whole_orbit) return std::nullopt;
    const uint64_t limit = scene.iterations.limit;
    std::string note = fmt::format("Reads the whole orbit, so each pixel takes all its steps again, one by one{}.",
                                   limit != 0 ? fmt::format(": up to {}", limit) : "");
    if (log10_of(scene.view.zoom) < first_zoom_with_jumps_log10) return note;
    return note +
           " At this depth that forgoes the jumps, and can take hundreds of times as long. 'gather last 100' keeps "
           "them.";
}

}  // namespace hadal
