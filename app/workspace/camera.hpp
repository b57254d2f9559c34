// Turns gestures into moves of the picture. It reads no clock: each call is told the time, in seconds.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "app/workspace/flight.hpp"

namespace hadal {

// Pan first, then zoom.
struct Move {
    Vec2 pan;  // whole pixels, which keeps a reprojected picture sharp
    double doublings = 0;
    Vec2 anchor;
    std::optional<View> view{};  // during a flight: the view to show, in place of the rest
};

// What one tap of a key does.
struct Steering {
    Vec2 pan;  // in heights of the view
    double doublings = 0;
};

class Camera {
public:
    static constexpr double doublings_per_notch = 0.5;

    void wheel(double notches, Vec2 position, double now);

    void grab(Vec2 position, double now);
    void drag(Vec2 position, double now);
    // The picture coasts on if the hand was still moving.
    void release(double now);

    // One step at once, and a steady motion if the key stays down.
    void press_key(int key, Steering steering, double now);
    void release_key(int key);

    // Takes the place of all other motion. The wheel, a grab, a steering key and `stop` end it where it is.
    void fly(const View& from, const View& to, double now);
    void end_flight() { flight_.reset(); }
    [[nodiscard]] bool flying() const { return flight_.has_value(); }

    // Ends every gesture that is being held, without coasting.
    void let_go();
    // Also drops the motion that is still to come.
    void stop();
    void stop_zooming() { doublings_ = 0; }

    // The move since the last call.
    Move advance(double now, Size size);
    // Whether later calls of `advance` will move the picture without more input.
    [[nodiscard]] bool moving() const;
    [[nodiscard]] bool dragging() const { return !trail_.empty(); }

private:
    struct Touch {
        Vec2 position;
        double time = 0;
    };
    struct HeldKey {
        Steering steering;
        double since = 0;
    };

    void start(double now);
    void steer(Steering steering, double taps);
    Vec2 coast(double seconds);

    double time_ = 0;             // of the last advance
    double doublings_ = 0;        // still to come
    std::optional<Vec2> anchor_;  // without one, the middle
    Vec2 glide_;                  // still to come, in heights of the view
    Vec2 velocity_;               // of coasting, in pixels a second
    Vec2 owed_;                   // pixels of pan not yet handed out
    std::deque<Touch> trail_;     // the end of the drag in progress
    std::map<int, HeldKey> keys_;
    std::optional<Flight> flight_;
    double takeoff_ = 0;
};

}  // namespace hadal
