#include "render/formula/framing.hpp"

#include <algorithm>

#include "render/formula/program.hpp"

namespace hadal {
namespace {

constexpr int framing_cells = 32;  // a side
constexpr int framing_limit = 48;
// A formula so long that these pictures would hold up the typing is not framed.
constexpr size_t most_framed_instructions = 400;

int steps_taken(const HostMachine& machine, Vec2 c) {
    Registers<double> registers;
    machine.begin(registers, c, nullptr);
    machine.prepare(registers, c);
    int steps = 1;
    while (steps < framing_limit && machine.step(registers)) ++steps;
    return steps;
}

// The square round the cells whose count differs by several steps from a neighbour's, with a margin. Nothing if there
// are none, or they reach the edge.
std::optional<Framing> structure_in(const HostMachine& machine, const Framing& area) {
    const double cell = 2 * area.half_side / framing_cells;
    const auto point = [&](double x, double y) {
        return area.middle + Vec2{x + 0.5 - framing_cells / 2.0, y + 0.5 - framing_cells / 2.0} * cell;
    };
    std::array<std::array<int, framing_cells>, framing_cells> counts{};
    Complex<int> least{framing_cells, framing_cells};
    Complex<int> most{-1, -1};
    for (int y = 0; y < framing_cells; ++y) {
        for (int x = 0; x < framing_cells; ++x) {
            const int count = counts[y][x] = steps_taken(machine, point(x, y));
            const Complex<int> before{std::max(x - 1, 0), std::max(y - 1, 0)};
            if (std::max(std::abs(count - counts[y][before.x]), std::abs(count - counts[before.y][x])) < 4) continue;
            least = {std::min(least.x, before.x), std::min(least.y, before.y)};
            most = {std::max(most.x, x), std::max(most.y, y)};
        }
    }
    if (most.x < 0 || std::min(least.x, least.y) == 0 || std::max(most.x, most.y) == framing_cells - 1)
        return std::nullopt;
    // Windows are wider than high, so the width counts for less.
    const double side = std::max((most.x - least.x) / 1.4, 1.0 * (most.y - least.y));
    return Framing{point((least.x + most.x) / 2.0, (least.y + most.y) / 2.0), side * cell * 0.6};
}

}  // namespace

Framing find_framing(const FormulaProgram& program, const std::vector<Parameter>& parameters) {
    if (program.code().size() > most_framed_instructions) return {};
    const std::vector<Vec2> constants = program.constants(parameters);
    const HostMachine machine = program.machine(constants);
    for (const double half_side : {3.0, 9.0, 0.75}) {
        const std::optional<Framing> rough = structure_in(machine, {{}, half_side});
        if (rough) return structure_in(machine, {rough->middle, rough->half_side * 1.6}).value_or(*rough);
    }
    return {};
}

}  // namespace hadal
