// Gives typed colourings their inputs, and runs each at the steps that it gathers. docs/colourings.md says what they
// read.
#pragma once

#include "render/formula/colouring/colouring_machine.hpp"
#include "render/iterate/channels.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

// One of the colourings that are gathered together.
struct GatheredColouring {
    ColouringMachine machine;
    int first_variable = 0;
    int channel = 0;  // among the Field's typed ones
};

// They lie in the back end's memory.
struct InterpretedColourings {
    const GatheredColouring* all = nullptr;
    int size = 0;

    [[nodiscard]] HADAL_HD int count() const { return size; }
    [[nodiscard]] HADAL_HD int channel(int k) const { return all[k].channel; }
    [[nodiscard]] HADAL_HD ColouringTraits traits(int k) const { return all[k].machine.traits(); }

    HADAL_HD void start(int k, Registers<float>& registers, Complex<float>* variables) const {
        all[k].machine.start(registers, variables + all[k].first_variable);
    }
    HADAL_HD void step(int k, Registers<float>& registers, Complex<float>* variables) const {
        all[k].machine.step(registers, variables + all[k].first_variable);
    }
    [[nodiscard]] HADAL_HD float value(int k, Registers<float>& registers, const Complex<float>* variables) const {
        return all[k].machine.value(registers, variables + all[k].first_variable);
    }
};

// What the colourings of the samples outside, or of those inside, together need.
struct OrbitNeeds {
    uint32_t last_steps = 0;
    bool whole_orbit = false;
    bool any = false;  // otherwise the count is enough
};

// A sample's progress.
struct Gathered {
    Complex<float> variables[max_gathered_variables];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    WideComplex<float> z;
    Complex<float> prev;
    Complex<float> c;
    float last_age = 1;
    uint64_t n = 0;    // the steps taken
    uint64_t end = 0;  // and those that the orbit is thought to take
    uint32_t index = 0;
    bool is_outside = false;

    // Within a float's range.
    [[nodiscard]] HADAL_HD Complex<float> plain_z() const {
        return WideComplex<float>{z.mantissa, min(z.exponent, 60)}.plain();
    }
    [[nodiscard]] HADAL_HD float age() const { return static_cast<float>(end - n) + last_age; }
};

// Colourings are the interpreted ones, or what was compiled in their place. Every walker calls the same copy of this.
template <class Colourings>
struct Gatherer {
    Colourings colourings;
    Channels channels;
    OrbitNeeds outside;
    OrbitNeeds inside;
    uint64_t limit = 0;
    float degree = 2;
    float age_shift = 0;  // from a count's fraction to the age of its last step

    [[nodiscard]] HADAL_HD OrbitNeeds needs(const Gathered& state) const { return state.is_outside ? outside : inside; }

    HADAL_HD void begin(uint32_t index, Gathered& state) const {
        const Sample sample = channels.samples().load(index);
        state.index = index;
        state.is_outside = has_count(sample.status);
        state.end = state.is_outside ? sample.count : limit;
        state.last_age = state.is_outside ? sample.fraction + age_shift : 1;
    }

    // For each point of the orbit in turn, from where the first colouring starts.
    HADAL_HD_CALLED void visit(Gathered& state) const {
        Registers<float> registers;
        write_inputs(state, registers);
        for (int k = 0; k < colourings.count(); ++k) {
            if (!colours(k, state) || state.n < start_of(k, state)) continue;
            write_weight(k, state, registers);
            if (state.n == start_of(k, state)) {
                colourings.start(k, registers, &state.variables[0]);
            } else {
                colourings.step(k, registers, &state.variables[0]);
            }
        }
    }

    // A walk that has ended too soon may not have started them all.
    HADAL_HD_CALLED void store(Gathered& state) const {
        Registers<float> registers;
        state.n = min(state.n, state.end);
        write_inputs(state, registers);
        for (int k = 0; k < colourings.count(); ++k) {
            float value = no_typed_value;
            if (colours(k, state)) {
                write_weight(k, state, registers);
                if (state.n < start_of(k, state)) colourings.start(k, registers, &state.variables[0]);
                value = colourings.value(k, registers, &state.variables[0]);
            }
            channels.typed[size_t{state.index} * channels.typed_count + colourings.channel(k)] = value;
        }
    }

private:
    [[nodiscard]] HADAL_HD bool colours(int k, const Gathered& state) const {
        return state.is_outside ? colourings.traits(k).colours_outside : colourings.traits(k).colours_inside;
    }

    // The steps before the first that it gathers.
    [[nodiscard]] HADAL_HD uint64_t start_of(int k, const Gathered& state) const {
        const uint32_t steps = colourings.traits(k).steps;
        return steps == whole_orbit ? 0 : state.end - min<uint64_t>(state.end, steps);
    }

    HADAL_HD static void write(Registers<float>& registers, ColouringInput input, Complex<float> value) {
        registers[static_cast<int>(input)] = value;
    }

    HADAL_HD void write_inputs(const Gathered& state, Registers<float>& registers) const {
        const Sample sample = channels.samples().load(state.index);
        const auto count = static_cast<float>(state.is_outside ? sample.count : limit);
        const bool has_period = sample.status == SampleStatus::inside && channels.period != nullptr;
        const bool is_zero = state.z.exponent == zero_exponent;
        write(registers, ColouringInput::z, state.plain_z());
        write(registers, ColouringInput::prev, state.prev);
        write(registers, ColouringInput::log_modulus,
              {is_zero ? -0x1p100F : natural_log(norm(state.z.mantissa), 2 * state.z.exponent) / 2, 0});
        write(registers, ColouringInput::c, state.c);
        write(registers, ColouringInput::n, {static_cast<float>(state.n), 0});
        write(registers, ColouringInput::age, {state.age(), 0});
        write(registers, ColouringInput::count, {count, 0});
        write(registers, ColouringInput::smooth, {count + (state.is_outside ? sample.fraction : 0), 0});
        write(registers, ColouringInput::limit, {static_cast<float>(limit), 0});
        write(registers, ColouringInput::period,
              {has_period ? static_cast<float>(channels.period[state.index]) : 0, 0});
        write(registers, ColouringInput::inside, {state.is_outside ? 0.0F : 1.0F, 0});
        write(registers, ColouringInput::degree, {degree, 0});
    }

    HADAL_HD static float eased(float a) {
        const float held = min(max(a, 0.0F), 1.0F);
        return held * held * (3 - 2 * held);
    }

    HADAL_HD void write_weight(int k, const Gathered& state, Registers<float>& registers) const {
        const uint32_t steps = colourings.traits(k).steps;
        const float fall =
            steps == 0 || steps == whole_orbit ? 1 : eased(2 - 2 * state.age() / static_cast<float>(steps));
        write(registers, ColouringInput::weight, {eased(state.age()) * fall, 0});
    }
};

}  // namespace hadal
