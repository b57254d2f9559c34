#include "tests/typed/places.hpp"

#include "tests/support/backend_fixture.hpp"
#include "tests/support/typed_oracle.hpp"

namespace hadal::test {
namespace {

constexpr int dive_side = 18;
constexpr int part_side = 4;
constexpr double dive_factor = 5;

using Part = std::array<double, size_t{part_side} * part_side>;

// Counts that rise and fall again show detail, where a slope may be smooth. Of parts with enough of that the lowest is
// best, and of others the highest, which is nearest to the detail.
std::tuple<bool, int, double> score_of(Part part, double limit) {
    constexpr int enough_peaks = 4;
    int peaks = 0;
    for (const auto& [along, across] : {std::pair{1, part_side}, {part_side, 1}}) {
        for (int line = 0; line < part_side; ++line) {
            bool rises = false;
            bool falls = false;
            for (int i = line * across, n = 1; n < part_side; i += along, ++n) {
                falls |= rises && part[i + along] < part[i];
                rises |= part[i + along] > part[i];
            }
            peaks += falls ? 1 : 0;
        }
    }
    for (double& count : part) count = std::min(count, limit + 1);
    std::ranges::sort(part);
    const double highest = part.back();
    const auto different = static_cast<int>(std::ranges::unique(part).begin() - part.begin());
    const int detail = std::min(peaks, enough_peaks) + std::min(different, 4);
    return {different > 1, detail, detail == enough_peaks + 4 ? -highest : highest};
}

// The middle of the best part, if any has two counts.
std::optional<Vec2> richest_part(const std::vector<double>& counts, double limit, Dice& dice) {
    std::optional<Vec2> best;
    std::tuple best_score{true, 0, 0.0};
    for (int top = 0; top + part_side <= dive_side; ++top) {
        for (int left = 0; left + part_side <= dive_side; ++left) {
            Part part{};
            for (size_t i = 0; i < part.size(); ++i)
                part[i] = counts[(top + i / part_side) * dive_side + left + i % part_side];
            auto score = score_of(part, limit);
            std::get<2>(score) += dice.real(0, 2);
            if (score < best_score) continue;
            best_score = score;
            best = Vec2{left + part_side / 2.0, top + part_side / 2.0};
        }
    }
    return best;
}

// Its moves are in doubles, so each gains about 15 places.
Point root_near(Point guess, int places, const std::function<Point(const Point&)>& miss_at) {
    const Decimal nudge = Decimal::parse("1e-" + std::to_string(places));
    for (int n = 0; n < 60 + places / 8; ++n) {
        const Point miss_here = miss_at(guess);
        const WideVec2 miss = difference(miss_here, {});
        const WideVec2 by_x = difference(miss_at({guess.re + nudge, guess.im}), miss_here);
        const WideVec2 by_y = difference(miss_at({guess.re, guess.im + nudge}), miss_here);
        const WideDouble determinant = by_x.x * by_y.y - by_y.x * by_x.y;
        if (determinant.mantissa == 0) break;
        // Far from the root, no move is to change z by over about 1/2.
        const WideDouble scale = nudge.wide() / determinant / std::max(WideDouble(1), length(miss) * 2.0);
        const WideVec2 move = WideVec2{by_y.y * miss.x - by_y.x * miss.y, by_x.x * miss.y - by_x.y * miss.x} * scale;
        guess = {guess.re - Decimal::rounded(move.x, places + 5), guess.im - Decimal::rounded(move.y, places + 5)};
        if (length(move) < nudge.wide()) return guess;
    }
    throw std::runtime_error("Newton's method finds no such point");
}

}  // namespace

bool dive(const RenderContext& context, Scene& scene, double depth, Dice& dice) {
    const Size size{dive_side, dive_side};
    const WideDouble goal = Decimal::parse("1e" + std::to_string(static_cast<int>(depth))).wide();
    while (scene.view.zoom < goal) {
        const std::vector<double> counts = counts_of(context, scene, size, true);
        const std::optional<Vec2> part = richest_part(counts, static_cast<double>(scene.iterations.limit), dice);
        if (!part) return false;
        scene.view.center = point_at(scene.view, size, *part);
        scene.view.zoom = std::min(scene.view.zoom * dive_factor, goal);
        if (std::ranges::min(counts) + 100 > static_cast<double>(scene.iterations.limit)) scene.iterations.limit += 150;
    }
    return true;
}

std::optional<Point> point_that_reaches(const Scene& scene, const Point& target, int places) {
    TypedOracle oracle(scene.formula, 0, places);
    const Point& center = scene.view.center;
    const Point corner = point_at(scene.view, {1, 1}, {});
    int steps = 1;
    const auto spread = [&] {
        return length(difference(oracle.z_after(corner, steps), oracle.z_after(center, steps)));
    };
    const auto limit = static_cast<int>(scene.iterations.limit);
    while (steps < limit && spread().plain() < 0.1) ++steps;
    for (const int last = std::min(steps + 12, limit); steps < last; ++steps) {
        try {
            Point found = root_near(center, places, [&](const Point& point) {
                const Point z = oracle.z_after(point, steps);
                return Point{z.re - target.re, z.im - target.im};
            });
            if (length(difference(found, center)) < length(difference(corner, center)) * 100.0) return found;
        } catch (const std::runtime_error&) {
            continue;  // a later step may do
        }
    }
    return std::nullopt;
}

Point point_that_repeats(const Formula& formula, Point guess, int steps, int period, int places) {
    TypedOracle oracle(formula, 0, places);
    return root_near(std::move(guess), places, [&](const Point& point) {
        const Point first = oracle.z_after(point, steps);
        const Point again = oracle.z_after(point, steps + period);
        return Point{again.re - first.re, again.im - first.im};
    });
}

}  // namespace hadal::test
