// Simulated wheel input that zooms from home to a destination. It reads no clock.
//
// The destination wanders about the screen, off centre, and reaches the middle only as the dive ends. Each view comes
// from the one before by the wheel, so it holds no more of the destination's digits than its own depth needs.
#pragma once

#include "app/workspace/workspace.hpp"

namespace hadal {

// The zooms between which to dive; without them, the whole way.
struct DiveSpan {
    std::optional<WideDouble> from;
    std::optional<WideDouble> to;
};

class Dive {
public:
    static constexpr double doublings_per_second = 10;
    static constexpr double frames_per_second = 60;

    // Throws InputError unless the span leads inwards, and lies between home and the destination.
    Dive(const Scene& destination, const DiveSpan& span);

    [[nodiscard]] View first_view(Size size) const { return view_at(from_, size); }
    // Turns the wheel for the frame that `workspace` is about to advance to, at `now` in seconds. The last turn is cut
    // short, to land on the last view exactly.
    void steer(Workspace& workspace, double now);
    [[nodiscard]] bool arrived() const { return arrived_; }

private:
    // Where the destination lies at this zoom, in pixels from the middle.
    [[nodiscard]] Vec2 offset_at(WideDouble zoom, Size size) const;
    [[nodiscard]] View view_at(WideDouble zoom, Size size) const;

    View home_;
    View destination_;
    WideDouble from_;
    WideDouble to_;
    std::optional<double> time_;  // of the last turn
    bool arrived_ = false;
};

}  // namespace hadal
