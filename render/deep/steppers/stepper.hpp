// Iterates z^2 + c in high precision, by whichever arithmetic is quickest for the length of the numbers.
#pragma once

#include <memory>

#include "render/scene/view.hpp"
#include "render/system/instruction_set.hpp"

namespace hadal {

class Stepper {
public:
    // A step may begin while both parts of Z are below 2^this.
    const int escaped_exponent;

    explicit Stepper(int escaped) : escaped_exponent(escaped) {}
    Stepper(const Stepper&) = delete;
    Stepper(Stepper&&) = delete;
    Stepper& operator=(const Stepper&) = delete;
    Stepper& operator=(Stepper&&) = delete;
    virtual ~Stepper() = default;

    // Takes one step, keeping at least `bits` after the point, and returns the new Z. A part under 2^-1000 may come out
    // as 0.
    virtual Vec2 step(int bits) = 0;
    // Z, however small.
    [[nodiscard]] virtual WideVec2 wide() const = 0;
    // Z, rounded to the precision that `z` has.
    virtual void get(BigComplex& z) const = 0;
    virtual void set(const BigComplex& z) = 0;
};

// No step keeps more than `most_bits`, and `start` and `c` have that many.
std::unique_ptr<Stepper> make_stepper(const BigComplex& start, const BigComplex& c, int most_bits,
                                      InstructionSet instructions = best_instruction_set());

// The kinds that it chooses from, which begin at Z = 0. All but the first work in fixed point, and need both parts of
// c under 2^fixed_point_range.
constexpr int fixed_point_range = 2;
constexpr int most_scalar_bits = 2200;
constexpr int most_ifma_bits = 25'000;

std::unique_ptr<Stepper> make_mpfr_stepper(const BigComplex& c, int most_bits);
std::unique_ptr<Stepper> make_scalar_stepper(const BigComplex& c, int most_bits);
std::unique_ptr<Stepper> make_ifma_stepper(const BigComplex& c, int most_bits);
std::unique_ptr<Stepper> make_fft_stepper(const BigComplex& c, int most_bits, InstructionSet instructions);

}  // namespace hadal
