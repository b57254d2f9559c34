#include "render/deep/minibrot_finder.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/deep/derived/orbit_start.hpp"
#include "render/deep/finder/ball.hpp"
#include "render/deep/finder/nucleus.hpp"
#include "render/deep/finder/quadratic_nucleus.hpp"
#include "render/deep/orbit_path.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// A ball wider than this holds the main body from nearly anywhere, and a component this large is a part of that.
constexpr double main_body_size = 0.1;
constexpr int most_tries = 24;
constexpr size_t most_fallbacks = 4;

constexpr Size survey_screen{400, 300};
constexpr int survey_points = 200;
constexpr int rim_points = 24;
constexpr int survey_tries = 6;  // from each
constexpr uint64_t least_survey_steps = 100'000;

Decimal six_digits(WideDouble value) {
    return Decimal::rounded(value, 5 - static_cast<int>(std::floor(log10_of(value))));
}

// A formula that reads the iteration limit gets one that no period reaches.
ViewInputs finder_inputs() { return limit_alone(max_period); }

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
        const std::optional<FoundMinibrot> found = find_nucleus(graph, guess, resolution, steps, control);
        // With memory, a point where all variables rest at 0 passes for a nucleus, with no copy of the set round it.
        return found && found->period == 1 && graph.has_memory() ? std::nullopt : found;
    }
    const OrbitGraph& graph;
};

template <class Method>
class Search {
public:
    Search(Method method, const View& view, const Formula& formula, BuildControl& control)
        : method_(method), view_(view), formula_(formula), control_(control) {}

    std::optional<FoundMinibrot> run() {
        const uint64_t before = control_.steps;
        const WideDouble radius = std::min(half_height_, WideDouble(main_body_size));
        const auto try_steps = [&](uint64_t steps) { return take_if_central(nucleus(view_, radius, steps), radius); };
        // The slowest way past a neutral cycle takes about pi / distance steps. A centre on one would never get past.
        const double limit = std::min<double>(max_period, (WideDouble(100) / radius).plain());
        const Trail trail = follow(view_, radius, static_cast<uint64_t>(limit), most_tries, try_steps);
        for (size_t i = 0; !is_central_ && i < std::min(trail.minima.size(), most_fallbacks); ++i)
            try_steps(trail.minima[trail.minima.size() - 1 - i]);
        if (nearest_ && holds_centre(*nearest_)) return nearest_;
        if (is_central_ && !is_already_in_sight(*nearest_)) {
            // From where the whole set shows, neither a speck near the middle is meant, nor a part of the main body.
            const bool is_aimed_at = distance_to(*nearest_) < nearest_->size * 10.0;
            if (!shows_whole_set_ || (is_aimed_at && is_island(*nearest_))) return nearest_;
            offer(*nearest_);
        }
        const uint64_t survey_limit = 200 + 2 * trail.steps;
        survey(survey_limit, std::max(least_survey_steps, control_.steps - before));
        if (!is_island_ && shows_whole_set_) survey_rim(survey_limit);
        if (largest_) return largest_;
        return nearest_ && fills_view(*nearest_) ? std::nullopt : nearest_;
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
            control_.count_unstored_step();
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

    [[nodiscard]] bool fills_view(const FoundMinibrot& found) const {
        return is_already_in_sight(found) && half_height_ < found.size * 5.0 && distance_to(found) < half_height_;
    }

    [[nodiscard]] bool holds_centre(const FoundMinibrot& found) const {
        return found.size < WideDouble(main_body_size) && distance_to(found) < found.size * 0.5;
    }

    // Keeps the nearest find so far, and returns whether this one ends the search round the centre.
    bool take_if_central(const std::optional<FoundMinibrot>& found, WideDouble radius) {
        if (!found) return false;
        const WideDouble distance = distance_to(*found);
        is_central_ = distance < radius * 2.0 && (!found->bulb || distance < found->size * 0.5);
        if (is_central_ || !nearest_ || distance < distance_to(*nearest_)) nearest_ = found;
        return is_central_;
    }

    [[nodiscard]] bool ends(const Point& point, WideDouble spacing, uint64_t limit) const {
        return trace_orbit(formula_, point, spacing, limit, control_, finder_inputs()).escaped;
    }

    // A large component may lie within the main body, or in the chaos of a folded formula. Round an island orbits end.
    [[nodiscard]] bool is_island(const FoundMinibrot& found) const {
        const View view = view_of(found);
        return std::ranges::all_of(
            std::array<Vec2, 6>{{{0, 0}, {0.5, 0}, {1, 0}, {0, 1}, {0.5, 1}, {1, 1}}}, [&](Vec2 edge) {
                const Point point = point_at(view, {1, 1}, edge);
                return ends(point, found.size, (may_converge(formula_) ? 300 : 20) + 10 * found.period);
            });
    }

    // Islands go before all else. Of two that mirror each other, the first stays.
    void offer(const FoundMinibrot& found) {
        const bool is_larger = !largest_ || found.size > largest_->size * 1.000001;
        if (is_island_ && !is_larger) return;
        const bool island = is_island(found);
        if (!island && (is_island_ || !is_larger)) return;
        largest_ = found;
        is_island_ = island;
    }

    // Those of the R2 sequence cover the view evenly, however few of them are taken.
    static Vec2 survey_position(int index) {
        return {std::fmod(0.5 + index * 0.7548776662, 1) * survey_screen.width,
                std::fmod(0.5 + index * 0.5698402910, 1) * survey_screen.height};
    }

    void look_from(Vec2 position, WideDouble radius, uint64_t limit) {
        View from = view_;
        from.center = point_at(view_, survey_screen, position);
        follow(from, radius, is_island_ ? 2 * largest_->period : limit, survey_tries, [&](uint64_t steps) {
            const std::optional<FoundMinibrot> found = nucleus(from, radius, steps);
            if (!found || found->bulb || is_already_in_sight(*found)) return false;
            if (distance_to(*found) > half_height_ * 1.5) return false;
            offer(*found);
            return true;
        });
    }

    // Looks for the largest minibrot from points all over the view, as far as the `budget` of steps allows.
    void survey(uint64_t limit, uint64_t budget) {
        budget += control_.steps;
        for (int i = 1; i <= survey_points && control_.steps < budget; ++i)
            look_from(survey_position(i), half_height_ * (1.0 / 6), limit);
    }

    // At a high power the minibrots lie in too thin a rim for the survey to meet. This bisects its way into the rim.
    void survey_rim(uint64_t limit) {
        const auto is_outside = [&](Vec2 position) {
            return ends(point_at(view_, survey_screen, position), half_height_, 12);
        };
        for (int i = 1, pairs = 0; i < survey_points && pairs < rim_points; ++i) {
            Vec2 inside = survey_position(i);
            Vec2 outside = survey_position(i + 1);
            if (is_outside(inside) || !is_outside(outside)) continue;
            for (int halvings = 0; halvings < 12; ++halvings) {
                const Vec2 middle = (inside + outside) * 0.5;
                (is_outside(middle) ? outside : inside) = middle;
            }
            look_from(inside, scaled(half_height_, -10), limit);
            ++pairs;
        }
    }

    Method method_;
    const View& view_;
    const Formula& formula_;
    BuildControl& control_;
    WideDouble half_height_ = WideDouble(2) / view_.zoom;
    bool shows_whole_set_ = half_height_ > WideDouble(0.5);
    std::optional<FoundMinibrot> nearest_;
    bool is_central_ = false;  // `nearest_` is what the ball round the centre asked for
    std::optional<FoundMinibrot> largest_;
    bool is_island_ = false;  // `largest_` is one
};

// A minibrot needs an attracting cycle, and an orbit that falls into it. A start at a critical point gives the second
// with the first. With memory the cycle comes back to z's start with other values beside it, and the orbit misses it.
std::string why_none_was_found(const Formula& formula, const OrbitGraph& graph) {
    if (graph.has_memory()) {
        return graph.form.steps_read_point
                   ? "no minibrot was found: this formula carries earlier values along with z, which breaks minibrots "
                     "up"
                   : "no minibrot was found: the point is only where this formula's variables start, as in a Julia set";
    }
    return fmt::format(
        "no minibrot was found here: move closer to the edge of the set{}",
        is_interpreted(formula) ? ". A formula has minibrots only if z starts on the orbit of a critical point" : "");
}

}  // namespace

void require_minibrots(const Formula& formula) {
    if (formula.julia) throw InputError("a Julia set has no minibrots: they lie in the parameter plane");
    if (!is_interpreted(formula)) return;
    if (formula.typed->reads_screen()) {
        throw InputError(fmt::format("this formula has no minibrots that stay in place, since it reads {}",
                                     fmt::join(formula.typed->view_names(), ", ")));
    }
    const OrbitGraph graph(formula, finder_inputs());
    if (!graph.iterates_z() && graph.form.steps_read_point)
        throw InputError("the finder can search only a formula that iterates one complex number, or two real ones");
    if (!graph.step_reads_point())
        throw InputError("this formula has no minibrots: the point is only where z starts, as in a Julia set");
}

FoundMinibrot find_minibrot(const View& view, const Formula& formula, BuildControl& control) {
    require_minibrots(formula);
    const OrbitGraph graph(formula, finder_inputs());
    const std::optional<FoundMinibrot> found = is_quadratic(formula)
                                                   ? Search(QuadraticMethod{}, view, formula, control).run()
                                                   : Search(GraphMethod{graph}, view, formula, control).run();
    if (found) return *found;
    throw std::runtime_error(why_none_was_found(formula, graph));
}

View view_of(const FoundMinibrot& minibrot, View from, MinibrotApproach approach) {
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
