#include "render/deep/typed/typed_jumps.hpp"

#include <algorithm>

#include "render/deep/segment_tree.hpp"

namespace hadal {
namespace {

// The jumps of one length. One's error is the sum, over its steps, of each step's weight times a bound on the offsets
// there, which is linear in the offsets with which it begins.
struct JumpLevel {
    std::vector<WidePartials> slopes;
    std::vector<WideDouble> variable_weights;
    std::vector<WideDouble> point_weights;
};

WideDouble gain_of(const WidePartials& map) { return modulus(map.along_x) + modulus(map.along_y); }

// Jump `to` of `joined` is the two at `from` of `level`, one after the other.
void join(const JumpLevel& level, size_t from, JumpLevel& joined, size_t to, size_t variables) {
    const size_t width = variables + 1;
    const WidePartials* first = &level.slopes[from * variables * width];
    const WidePartials* second = first + variables * width;
    WideDouble variable_gain;
    WideDouble point_gain;
    for (size_t i = 0; i < variables; ++i) {
        WideDouble row_gain;
        for (size_t j = 0; j < width; ++j) {
            WidePartials sum = j == variables ? second[i * width + j] : WidePartials{};
            for (size_t k = 0; k < variables; ++k) {
                sum.along_x = sum.along_x + second[i * width + k](first[k * width + j].along_x);
                sum.along_y = sum.along_y + second[i * width + k](first[k * width + j].along_y);
            }
            joined.slopes[(to * variables + i) * width + j] = {settled(sum.along_x), settled(sum.along_y)};
            if (j != variables) row_gain = row_gain + gain_of(first[i * width + j]);
        }
        variable_gain = std::max(variable_gain, row_gain);
        point_gain = std::max(point_gain, gain_of(first[i * width + variables]));
    }
    const WideDouble most(1, greatest_wide_exponent);
    const WideDouble later = level.variable_weights[from + 1];
    // A step that no jump may cross stays so, however small the offsets have become by then.
    const bool is_barred = !(later < most);
    joined.variable_weights[to] =
        is_barred ? most : std::min(level.variable_weights[from] + variable_gain * later, most);
    joined.point_weights[to] =
        std::min(level.point_weights[from] + point_gain * later + level.point_weights[from + 1], most);
}

}  // namespace

TypedJumps compute_typed_jumps(TypedOrbit& orbit, size_t variables, const BuildControl& control) {
    static_assert(OrbitTable::shortest_jump_log2 == 1);
    const size_t entries = variables * (variables + 1);
    const auto first = static_cast<ptrdiff_t>(orbit.shape.first_jump_row);
    const std::vector<WideDouble> weights(orbit.weights.begin() + first, orbit.weights.end());
    JumpLevel level{
        {orbit.slopes.begin() + first * static_cast<ptrdiff_t>(entries), orbit.slopes.end()}, weights, weights};
    TypedJumps jumps;
    for (size_t count = weights.size() / 2; count != 0; count /= 2) {
        JumpLevel joined{std::vector<WidePartials>(count * entries), std::vector<WideDouble>(count),
                         std::vector<WideDouble>(count)};
        for_each_index(0, count, control, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) join(level, 2 * i, joined, i, variables);
        });
        level = std::move(joined);
        jumps.slopes.insert(jumps.slopes.end(), level.slopes.begin(), level.slopes.end());
        for (size_t i = 0; i < count; ++i)
            jumps.weights.push_back({level.variable_weights[i].exponent, level.point_weights[i].exponent});
    }
    for (size_t i = 0; i < weights.size() / 2; ++i)
        orbit.rows[orbit.shape.first_jump_row + 2 * i].jump_exponent = -jumps.weights[i].of_variables - 4;
    return jumps;
}

}  // namespace hadal
