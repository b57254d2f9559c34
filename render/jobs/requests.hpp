// What can be asked of the engine beside the view: a finished picture, rendered in bands, or frames of a video.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <span>
#include <stop_token>

#include "render/color/linear_rgb.hpp"
#include "render/color/pixel.hpp"
#include "render/color/raw_sample.hpp"
#include "render/paint/picture.hpp"
#include "render/plan/render_context.hpp"
#include "render/system/error.hpp"

namespace hadal {

// Whole rows of the picture. The spans last as long as the call that gets them.
struct Band {
    const Scene& scene;  // with its automatic values filled in
    int first_row = 0;
    int rows = 0;
    std::span<const Pixel> pixels;       // for Output::pixels
    std::span<const double> counts;      // for Output::counts: smooth counts, +inf where the point did not escape
    std::span<const LinearRgb> light{};  // for Output::light and Output::raw: linear light, 0 to 1
    std::span<const RawSample> raw{};    // for Output::raw
};

// What Output::counts delivers.
enum class Quantity : uint8_t {
    smooth_count,
    whole_count,  // the steps taken
    distance,     // to the set, in pixels; 0 where the point did not escape
};

enum class Output : uint8_t {
    pixels,
    light,
    raw,
    counts,
    samples,  // iterates every sample and delivers none, for timing
    nothing,  // only works out the automatic values
};

// The most samples that a pixel gets, where the picture is busy.
constexpr int default_samples = 32;
constexpr int max_samples = 1024;

constexpr int max_side = 100'000;

struct RenderRequest {
    Scene scene;
    Size size;  // each side 1 to max_side
    Output output = Output::pixels;
    int priority = 1;  // lower goes first; the view has 0
    // Called on the engine's thread, top band first. An exception from it ends the job and reaches `result`.
    std::function<void(const Band&)> deliver;
    int samples = default_samples;  // 1 to max_samples; counts are always those of the pixel centres
    // If set, a band waits while this says no, and other work goes on. It is asked about 50 times a second.
    std::function<bool()> has_room{};
    Quantity quantity = Quantity::smooth_count;
    // If set, the job uses and adds to these alone, so that its picture does not depend on what else was rendered.
    std::shared_ptr<ReferenceCache> references{};
};

// Frames of a film that only zoom, turn and recolour, drawn from one exponential map.
struct MapRequest {
    // Its centre is the pole. The frames have its formula and the channels of its Look, lie no deeper, and are within
    // most_off_pole of it. All the automatic values are filled in.
    Scene pole;
    std::vector<Scene> frames;
    Size size;
    int samples = 1;  // a pixel, at the corners; there are more towards the middle. See map_bytes.
    int priority = 1;
    // Called on the engine's thread with each frame in turn, on Side::host.
    std::function<void(Array<Pixel>)> deliver{};
    // As in RenderRequest.
    std::function<bool()> has_room{};
    std::shared_ptr<ReferenceCache> references{};
};

// The caller's end of a job. Any thread may use it.
struct JobHandle {
    // Ready when the job ends: the scene with its automatic values filled in, or the exception that ended it.
    std::shared_future<Scene> result;
    std::atomic<double> fraction = 0;     // of the samples, 0 to 1
    std::atomic<double> orbit_steps = 0;  // steps so far while a reference orbit is being computed, otherwise 0
    std::atomic<double> undecided = 0;    // as LimitSearch::undecided, once the automatic limit is known
    std::stop_source stop;

    // Returns at once. The job ends soon after, with Cancelled.
    void cancel() const { stop.request_stop(); }
};

}  // namespace hadal
