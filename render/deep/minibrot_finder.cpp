#include "render/deep/minibrot_finder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/deep/finder/ball.hpp"
#include "render/deep/finder/nucleus.hpp"
#include "render/deep/finder/quadratic_nucleus.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// A ball wider than this holds the main body from nearly anywhere, and a component this large is a part of that.
constexpr double main_body_size = 0.1;
constexpr int most_tries = 24;
constexpr size_t most_fallbacks = 4;

constexpr int survey_points = 200;
constexpr int survey_tries = 3;  // from each
constexpr uint64_t least_survey_steps = 100'000;

Decimal six_digits(WideDouble value) {
    return Decimal::rounded(value, 5 - static_cast<int>(std::floor(log10_of(value))));
}

struct QuadraticMethod {
    static QuadraticBall ball(const View& view, WideDouble radius) { return {view.center, radius}; }
    static std::optional<FoundMinibrot> nucleus(const Point& guess, WideDouble resolution, uint64_t steps,
                                                BuildControl& control) {
        return find_quadratic_nucleus(guess, resolution, steps, control);
    }
};

struct GraphMethod {
    [[nodiscard]] Ball ball(const View& view, WideDouble radius) const { return {graph, view, radius}; }
    std::optional<FoundMinibrot> nucleus(const Point& guess, WideDouble resolution, uint64_t steps,
                                         BuildControl& control) const {
        return find_nucleus(graph, guess, resolution, steps, control);
    }
    const OrbitGraph& graph;
};

template <class Method>
class Search {
public:
    Search(Method method, const View& view, BuildControl& control) : method_(method), view_(view), control_(control) {}

    std::optional<FoundMinibrot> run() {
        const uint64_t before = control_.steps;
        const WideDouble radius = std::min(half_height_, WideDouble(main_body_size));
        const auto try_steps = [&](uint64_t steps) { return take_if_central(nucleus(view_, radius, steps), radius); };
        // The slowest way past a neutral cycle takes about pi / distance steps. A centre on one would never get past.
        const double limit = std::min<double>(max_period, (WideDouble(100) / radius).plain());
        const Trail trail = follow(view_, radius, static_cast<uint64_t>(limit), most_tries, try_steps);
        for (size_t i = 0; !is_central_ && i < std::min(trail.minima.size(), most_fallbacks); ++i)
            try_steps(trail.minima[trail.minima.size() - 1 - i]);
        if (is_central_ && !is_already_in_sight(*nearest_)) return nearest_;
        survey(200 + 2 * trail.steps, std::max(least_survey_steps, 4 * (control_.steps - before)));
        return largest_ ? largest_ : nearest_;
    }

private:
    struct Trail {
        uint64_t steps = 0;
        std::vector<uint64_t> minima;  // where the slope reached a new low: the periods of the components around
    };

    // Iterates a ball round the centre, and tries each step at which it holds a critical point until one is accepted.
    template <class Try>
    Trail follow(const View& view, WideDouble radius, uint64_t limit, int tries, const Try& is_accepted) {
        auto ball = method_.ball(view, radius);
        Trail trail;
        WideDouble lowest(1, 32);
        while (trail.steps < limit && tries > 0) {
            control_.check();
            control_.steps.fetch_add(1, std::memory_order_relaxed);
            const std::optional<BallStep> step = ball.step();
            if (!step) break;
            ++trail.steps;
            if (step->slope < lowest) {
                lowest = step->slope;
                trail.minima.push_back(trail.steps);
            }
            if (step->holds_critical_point) tries = is_accepted(trail.steps) ? 0 : tries - 1;
        }
        return trail;
    }

    std::optional<FoundMinibrot> nucleus(const View& view, WideDouble radius, uint64_t steps) {
        return method_.nucleus(view.center, radius * (1 / largest_gain(transform(view))), steps, control_);
    }

    // From the centre, as the screen shows it.
    [[nodiscard]] WideDouble distance_to(const FoundMinibrot& found) const {
        return modulus(WideMap{inverse(transform(view_))} * joined(difference(found.nucleus, view_.center)));
    }

    // There is no point in flying to the main body from where all of it shows.
    [[nodiscard]] bool is_already_in_sight(const FoundMinibrot& found) const {
        return found.size > WideDouble(main_body_size) && half_height_ > found.size * 0.5;
    }

    // Keeps the nearest find so far, and returns whether this one ends the search round the centre.
    bool take_if_central(const std::optional<FoundMinibrot>& found, WideDouble radius) {
        if (!found) return false;
        const WideDouble distance = distance_to(*found);
        is_central_ = distance < radius * 2.0 && (!found->bulb || distance < found->size * 0.5);
        if (is_central_ || !nearest_ || distance < distance_to(*nearest_)) nearest_ = found;
        return is_central_;
    }

    // Looks for the largest minibrot from points all over the view. Those of the R2 sequence cover it evenly, however
    // few of them the `budget` of steps allows.
    void survey(uint64_t limit, uint64_t budget) {
        constexpr Size screen{400, 300};
        const WideDouble radius = half_height_ * (1.0 / 6);
        budget += control_.steps;
        View from = view_;
        for (int i = 1; i <= survey_points && control_.steps < budget; ++i) {
            const Vec2 position{std::fmod(0.5 + i * 0.7548776662, 1), std::fmod(0.5 + i * 0.5698402910, 1)};
            from.center = point_at(view_, screen, {position.x * screen.width, position.y * screen.height});
            follow(from, radius, largest_ ? 2 * largest_->period : limit, survey_tries, [&](uint64_t steps) {
                const std::optional<FoundMinibrot> found = nucleus(from, radius, steps);
                if (!found || found->bulb || is_already_in_sight(*found)) return false;
                if (distance_to(*found) > half_height_ * 1.5) return false;
                if (!largest_ || found->size > largest_->size * 1.000001) largest_ = found;
                return true;
            });
        }
    }

    Method method_;
    const View& view_;
    BuildControl& control_;
    WideDouble half_height_ = WideDouble(2) / view_.zoom;
    std::optional<FoundMinibrot> nearest_;
    bool is_central_ = false;  // `nearest_` is what the ball round the centre asked for
    std::optional<FoundMinibrot> largest_;
};

// A formula that reads the iteration limit gets one that no period reaches.
ViewInputs finder_inputs() {
    ViewInputs inputs{};
    inputs[static_cast<size_t>(ViewInput::limit)] = {static_cast<double>(max_period), 0};
    return inputs;
}

}  // namespace

void require_minibrots(const Formula& formula) {
    if (formula.julia) throw InputError("a Julia set has no minibrots: they lie in the parameter plane");
    if (!is_interpreted(formula)) return;
    if (formula.typed->reads_screen()) {
        throw InputError(fmt::format("this formula has no minibrots that stay in place, since it reads {}",
                                     fmt::join(formula.typed->view_names(), ", ")));
    }
    if (!OrbitGraph(formula, finder_inputs()).step_reads_point())
        throw InputError("this formula has no minibrots: the point is only where z starts, as in a Julia set");
}

FoundMinibrot find_minibrot(const View& view, const Formula& formula, BuildControl& control) {
    require_minibrots(formula);
    const OrbitGraph graph(formula, finder_inputs());
    const std::optional<FoundMinibrot> found = is_quadratic(formula) ? Search(QuadraticMethod{}, view, control).run()
                                                                     : Search(GraphMethod{graph}, view, control).run();
    if (found) return *found;
    if (graph.has_memory())
        throw std::runtime_error("no minibrot was found: a formula that carries more than z along seldom has any");
    throw std::runtime_error(fmt::format(
        "no minibrot was found here: move closer to the edge of the set{}",
        is_interpreted(formula) ? ". A formula has minibrots only if z starts on the orbit of a critical point" : ""));
}

View view_of(const FoundMinibrot& minibrot, View from, Approach approach) {
    const WideDouble whole = WideDouble(0.8) / minibrot.size;
    const double doublings = std::max(0.0, log2_of(whole * minibrot.symmetric) - 1);  // from a view of that radius
    from.center = minibrot.nucleus;
    from.zoom = six_digits(whole * wide_exp2((approach.share - 1) * doublings)).wide();
    if (approach.upright) from.rotation = std::round(minibrot.orientation * 100) / 100 + 0.0;
    from.stretch = turned_back(minibrot.stretch, from.rotation);
    return from;
}

std::string size_text(const FoundMinibrot& minibrot) { return six_digits(minibrot.size).to_scientific(); }

}  // namespace hadal
