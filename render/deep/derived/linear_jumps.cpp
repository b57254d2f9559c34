#include "render/deep/derived/linear_jumps.hpp"

#include <algorithm>

#include "render/deep/segment_tree.hpp"

namespace hadal {
namespace {

// A jump costs about as much as two derived steps.
constexpr LeafSteps linear_leaves{4, 10};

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

    std::vector<Partials> slopes;
    JumpWeights weights;

private:
    size_t variables_ = 0;
};

}  // namespace

// A segment begins where the orbit is least linear. A sample takes that step by itself, and jumps over the rest.
LinearJumps compute_linear_jumps(DerivedOrbit& orbit, size_t variables, const BuildControl& control) {
    const size_t entries = variables * (variables + 1);
    const auto append_step = [&](LinearMap& map, size_t row) {
        map.append(&orbit.slopes[row * entries], {orbit.weights[row], orbit.weights[row]});
    };
    const auto leaf = [&](const OrbitSegment& segment) {
        LinearMap map(variables);
        for (size_t row = segment.first + 1; row < segment.first + segment.steps; ++row) append_step(map, row);
        return map;
    };
    const auto join = [&](LinearMap map, const LinearMap& later, const OrbitSegment& right) {
        append_step(map, right.first);
        map.append(later.slopes.data(), later.weights);
        return map;
    };
    const SegmentTree tree(orbit.radii, linear_leaves, control);
    const std::vector<LinearMap> maps = tree.fold<LinearMap>(control, leaf, join);

    LinearJumps result{std::vector<LinearJump>(maps.size()), std::vector<Partials>(maps.size() * entries)};
    // A later segment that begins at the same row is longer.
    for (size_t i = 0; i < maps.size(); ++i) {
        control.check();
        const OrbitSegment& segment = tree.segments[i];
        if (segment.steps == 1) continue;
        const JumpWeights weights = maps[i].weights;
        const bool is_shortest = segment.left == OrbitSegment::none || tree.segments[segment.left].steps == 1;
        result.jumps[segment.node] = {weights.of_variables.exponent, weights.of_point.exponent, segment.steps - 1,
                                      is_shortest};
        std::ranges::copy(maps[i].slopes, &result.slopes[segment.node * entries]);
        OrbitRow& row = orbit.rows[segment.first + 1];
        row.first_jump = segment.node;
        if (is_shortest) row.jump_exponent = -weights.of_variables.exponent - 4;
    }
    return result;
}

}  // namespace hadal
