// Whole counts of a typed formula by plain MPC iteration of its graph. It shares nothing with the engine but the
// parser.
#pragma once

#include <memory>
#include <set>

#include "render/math/wide_complex.hpp"
#include "render/scene/scene.hpp"

namespace hadal::test {

class TypedOracle {
public:
    // It tells apart points that are 10^-`places` apart, with digits to spare.
    TypedOracle(const Formula& formula, uint64_t limit, int places);
    TypedOracle(const TypedOracle&) = delete;
    TypedOracle(TypedOracle&&) = delete;
    TypedOracle& operator=(const TypedOracle&) = delete;
    TypedOracle& operator=(TypedOracle&&) = delete;
    ~TypedOracle();

    // +inf if the orbit does not end within the limit. NaN, which equals no count, if it goes on past a value that no
    // double holds, since a count then depends on the order of the arithmetic.
    double count_at(const Point& point);
    // z after so many steps, whatever the formula's test says.
    Point z_after(const Point& point, int steps);
    // Each z from the start, until the test ends the orbit or the limit is reached.
    std::vector<WideComplex<double>> orbit_at(const Point& point);

private:
    class Orbit;
    std::unique_ptr<Orbit> orbit_;
    uint64_t limit_;
    int places_;
};

struct TypedVerdict {
    int right = 0;
    int unsteady = 0;  // pixels that differ, but whose true count is another 0.06 pixels away, or with more digits
    std::set<double> counts;  // of those that are right
    std::string faults;
};

// Compares the whole counts of `pixels` seeded, random pixels. They may be `slack` steps out.
TypedVerdict judge_typed(const Scene& scene, Size size, const std::vector<double>& counts, int pixels, int slack = 0);

}  // namespace hadal::test
