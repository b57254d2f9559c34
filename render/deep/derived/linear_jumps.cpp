#include "render/deep/derived/linear_jumps.hpp"

#include <algorithm>

#include "render/deep/derived/cycle_bend.hpp"
#include "render/deep/segment_tree.hpp"

namespace hadal {
namespace {

// A linear jump costs about as much as two derived steps, and one with a bend twice that.
constexpr LeafSteps linear_leaves{4, 10};
constexpr LeafSteps bent_leaves{6, 14};

using Partials = WidePartials<double>;

WideDouble gain_of(const Partials& map) { return modulus(map.along_x) + modulus(map.along_y); }

// A jump's error is the sum, over its steps, of each step's weight times a bound on the offsets there, which is linear
// in the offsets with which it begins.
struct JumpWeights {
    WideDouble of_variables;
    WideDouble of_point;
};

// The map of some steps, which others are added to. It begins as that of no step.
class LinearMap {
public:
    LinearMap() = default;
    explicit LinearMap(size_t variables) : slopes(variables * (variables + 1)), variables_(variables) {
        for (size_t i = 0; i < variables; ++i) slopes[i * (variables + 2)] = {{{1, 0}, 0}, {{0, 1}, 0}};
    }

    void append(const Partials* later, JumpWeights later_weights) {
        const size_t width = variables_ + 1;
        WideDouble variable_gain;
        WideDouble point_gain;
        for (size_t i = 0; i < variables_; ++i) {
            WideDouble row_gain;
            for (size_t j = 0; j < variables_; ++j) row_gain = row_gain + gain_of(slopes[i * width + j]);
            variable_gain = std::max(variable_gain, row_gain);
            point_gain = std::max(point_gain, gain_of(slopes[i * width + variables_]));
        }
        // A step that no jump may cross stays so, however small the offsets have become by then.
        const WideDouble most(1, greatest_wide_exponent);
        const WideDouble weight = later_weights.of_variables;
        weights = {weight < most ? std::min(weights.of_variables + variable_gain * weight, most) : most,
                   std::min(weights.of_point + point_gain * weight + later_weights.of_point, most)};

        std::array<Partials, most_deep_variables> column;
        for (size_t j = 0; j < width; ++j) {
            for (size_t i = 0; i < variables_; ++i) {
                Partials sum = j == variables_ ? later[i * width + j] : Partials{};
                for (size_t k = 0; k < variables_; ++k) {
                    sum.along_x = sum.along_x + later[i * width + k](slopes[k * width + j].along_x);
                    sum.along_y = sum.along_y + later[i * width + k](slopes[k * width + j].along_y);
                }
                column[i] = {settled(sum.along_x), settled(sum.along_y)};
            }
            for (size_t i = 0; i < variables_; ++i) slopes[i * width + j] = column[i];
        }
    }

    void append(const LinearMap& later) { append(later.slopes.data(), later.weights); }

    std::vector<Partials> slopes;
    JumpWeights weights;

private:
    size_t variables_ = 0;
};

// A segment begins where the orbit is least linear. A sample takes that step by itself, and jumps over the rest. This
// gives the Map of that rest, for each segment.
template <class Map, class AppendStep>
std::vector<Map> fold_rests(const SegmentTree& tree, const Map& empty, const AppendStep& append_step,
                            const BuildControl& control) {
    const auto leaf = [&](const OrbitSegment& segment) {
        Map map = empty;
        for (size_t row = segment.first + 1; row < segment.first + segment.length; ++row) append_step(map, row);
        return map;
    };
    const auto join = [&](Map map, const Map& later, const OrbitSegment& right) {
        append_step(map, right.first);
        map.append(later);
        return map;
    };
    return tree.fold<Map>(control, leaf, join);
}

std::vector<LinearMap> maps_of(const SegmentTree& tree, const DerivedOrbit& orbit, std::span<const WideDouble> weights,
                               size_t variables, const BuildControl& control) {
    const auto append_step = [&](LinearMap& map, size_t row) {
        map.append(&orbit.slopes[row * variables * (variables + 1)], {weights[row], weights[row]});
    };
    return fold_rests(tree, LinearMap(variables), append_step, control);
}

// Beside the real axis, a step multiplies y by a number that hardly depends on the sample, and adds Im c. So a sample
// on the reference's side stays there, however much further out it is, until the sum of those additions could take it
// across. docs/deep-zoom-maths.md has the bound. This gives such jumps their lower weights, and returns their margins.
std::vector<AxisMargin> follow_axis(const SegmentTree& tree, const DerivedOrbit& orbit, std::vector<LinearMap>& maps,
                                    const BuildControl& control) {
    const std::vector<LinearMap> along = maps_of(tree, orbit, orbit.axis_weights, 1, control);
    const auto inverse_height = [&](size_t row) {
        const WideDouble height = abs(orbit.heights[row]);
        return height.mantissa == 0 ? WideDouble(1, greatest_wide_exponent) : WideDouble(1) / height;
    };
    const auto leaf = [&](const OrbitSegment& segment) {
        WideDouble sum;
        for (size_t i = 1; i <= segment.length; ++i) sum = sum + inverse_height(segment.first + i);
        return sum;
    };
    const std::vector<WideDouble> sums = tree.fold<WideDouble>(
        control, leaf,
        [](WideDouble first, WideDouble second, const OrbitSegment& /*right*/) { return first + second; });

    std::vector<AxisMargin> margins(maps.size());
    for (size_t i = 0; i < maps.size(); ++i) {
        const WideDouble drift = sums[i] * orbit.axis_distance;
        if (drift.exponent >= -3 || !(along[i].weights.of_variables * 4.0 < maps[i].weights.of_variables)) continue;
        maps[i].weights = along[i].weights;
        const WideDouble height = orbit.heights[tree.segments[i].first + 1];
        // The height is rounded to a float.
        margins[tree.segments[i].node] = {Wide<float>(static_cast<float>(height.mantissa), height.exponent),
                                          height.exponent + std::max(drift.exponent + 4, -16),
                                          (sums[i] * height).exponent + 5};
    }
    return margins;
}

}  // namespace

LinearJumps compute_linear_jumps(DerivedOrbit& orbit, size_t variables, const BuildControl& control) {
    const size_t entries = variables * (variables + 1);
    const bool is_cycle = !orbit.powers.empty();
    const SegmentTree tree(orbit.radii, orbit.radii.last(), is_cycle ? bent_leaves : linear_leaves, control);
    std::vector<LinearMap> maps = maps_of(tree, orbit, orbit.weights, variables, control);

    LinearJumps result{std::vector<LinearJump>(maps.size()), std::vector<Partials>(maps.size() * entries), {}, {}};
    std::vector<CycleBend> bends;
    if (is_cycle)
        bends =
            fold_rests(tree, CycleBend{}, [&](CycleBend& bend, size_t row) { bend.append_step(orbit, row); }, control);
    result.bends.resize(bends.size());
    if (!orbit.heights.empty()) result.axis_margins = follow_axis(tree, orbit, maps, control);
    // A later segment that begins at the same row is longer.
    for (size_t i = 0; i < maps.size(); ++i) {
        control.check();
        const OrbitSegment& segment = tree.segments[i];
        if (segment.length == 1) continue;
        const JumpWeights weights = maps[i].weights;
        const bool is_shortest = segment.left == OrbitSegment::none || tree.segments[segment.left].length == 1;
        const bool is_along_axis = !orbit.heights.empty() && result.axis_margins[segment.node].height.mantissa != 0;
        result.jumps[segment.node] = {weights.of_variables.exponent, weights.of_point.exponent, segment.length - 1,
                                      is_shortest, is_along_axis};
        if (is_cycle) {
            result.bends[segment.node] = bends[i].for_stage(maps[i].slopes[1]);
            result.jumps[segment.node].point_error = std::clamp(bends[i].point_error.exponent, -(1 << 28), 1 << 28);
        }
        std::ranges::copy(maps[i].slopes, &result.slopes[segment.node * entries]);
        OrbitRow& row = orbit.rows[segment.first + 1];
        row.first_jump = segment.node;
        if (is_shortest) row.jump_exponent = -weights.of_variables.exponent - (is_cycle ? 5 : 4);
    }
    return result;
}

}  // namespace hadal
