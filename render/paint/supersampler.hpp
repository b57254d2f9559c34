// Anti-aliases one complete Field: it runs further, jittered passes over the pixels of high contrast, and
// keeps the mean of their colours.
//
// A quarter of the passes lead: pixels of medium contrast get only those. The derivative is dear, and lines and relief
// need fewer samples than the counts do, so each of the other passes takes its gradients from the nearest that leads.
#pragma once

#include <optional>

#include "render/color/sample_list.hpp"
#include "render/paint/shader.hpp"
#include "render/plan/pass.hpp"

namespace hadal {

// A band's colours depend on this many rows above and below it.
constexpr int apron_rows = 2;

class Supersampler {
public:
    // `shader` outlives the supersampler and keeps its Look. A pixel gets up to `samples`, the first from `field`.
    Supersampler(Backend& backend, const Shader& shader, std::shared_ptr<const Field> field, int samples);

    // Works for about `seconds`. False if it could not, because `make_plan` gave nothing.
    bool run_slice(double seconds, const MakePlan& make_plan);

    [[nodiscard]] bool done() const { return taken_ == std::ssize(order_); }
    [[nodiscard]] int samples_taken() const { return taken_; }
    [[nodiscard]] double fraction() const;
    [[nodiscard]] const Patch& patch() const { return first_->patch; }

    // Writes the picture so far to `pixels`, on Side::backend.
    void resolve(Pixel* pixels) const;
    void resolve(LinearRgb* light) const;

private:
    struct Jitter {
        Vec2 offset;
        bool leads;
    };

    // Each that leads, and then those nearest to it.
    static std::vector<Jitter> jitters(int samples);
    void list_samples();
    void add_pass(const Jitter& jitter);

    Backend* backend_;
    const Shader* shader_;
    std::shared_ptr<const Field> first_;
    std::shared_ptr<const Field> leader_;
    std::vector<Jitter> order_;
    int taken_ = 1;
    int leaders_taken_ = 1;
    Array<Mean> means_;
    Array<uint8_t> mask_;
    Array<uint32_t> list_;  // the pixels that every pass iterates, and then those that only the leading ones do
    ContrastCounts listed_;
    std::optional<Pass> pass_;
};

}  // namespace hadal
