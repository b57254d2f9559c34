#include "render/deep/derived/orbit_start.hpp"

namespace hadal {

ViewInputs limit_alone(uint64_t limit) {
    ViewInputs inputs{};
    inputs[static_cast<size_t>(ViewInput::limit)] = {static_cast<double>(limit), 0};
    return inputs;
}

std::vector<ComplexDecimal> normal_form_parameters(const std::vector<Parameter>& own, const std::optional<Point>& seed,
                                                   const HostMachine& machine, Vec2 point) {
    std::vector<ComplexDecimal> values;
    values.reserve(own.size() + 2);
    for (const Parameter& parameter : own) values.push_back(parameter.value);
    values.push_back(seed ? ComplexDecimal{seed->re, seed->im} : ComplexDecimal{});
    Registers<double> registers;
    machine.begin(registers, point, nullptr);
    const Vec2 start = is_finite(registers[0]) ? registers[0] : Vec2{};
    values.push_back({Decimal::shortest(WideDouble(start.x)), Decimal::shortest(WideDouble(start.y))});
    return values;
}

void begin_orbit(BigEvaluator& values, int bits, const NormalForm& form, std::span<const ComplexDecimal> parameters,
                 std::span<const Vec2> view, const BigComplex& point, const BuildControl* control) {
    BigComplex* critical_point = nullptr;
    for (NodeId id = 0; id < form.graph.nodes().size(); ++id) {
        const Op op = form.graph.nodes()[id].op;
        const NodeId index = form.graph.nodes()[id].operands[0];
        if (op == Op::c) {
            values[id].assign(point);
        } else if (op == Op::parameter) {
            parameters[index].re.to_big(values[id].x);
            parameters[index].im.to_big(values[id].y);
            if (index == form.critical_point_index()) critical_point = &values[id];
        } else if (op == Op::view) {
            mpfr_set_d(values[id].x.get(), view[index].x, MPFR_RNDN);
            mpfr_set_d(values[id].y.get(), view[index].y, MPFR_RNDN);
        }
    }
    values.compute_fixed();

    // A critical point comes in doubles, and Newton's method gives it the other digits. At a multiple root that gains
    // only a bit or so a step. A large move means that there is no critical point, and the start stays 0.
    for (int i = 0; critical_point != nullptr && i < 4 * bits; ++i) {
        const WideValue move = values.rounded(*form.newton_move);
        if (!is_finite(move.mantissa) || move.exponent > -16 || move.exponent < 8 - bits) return;
        if (control != nullptr) control->check();
        critical_point->subtract(values[*form.newton_move]);
        values.compute_fixed();
    }
}

}  // namespace hadal
