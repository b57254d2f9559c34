#include "render/deep/steppers/stepper.hpp"

namespace hadal {
namespace {

// Where each kind overtakes the one before.
constexpr int least_ifma_bits = 600;
constexpr int least_fft_bits_beside_ifma = 7500;

std::unique_ptr<Stepper> quickest_stepper(const BigComplex& c, int bits, InstructionSet instructions) {
#ifdef __x86_64__
    if (instructions == InstructionSet::avx512_ifma && bits >= least_ifma_bits && bits < least_fft_bits_beside_ifma)
        return make_ifma_stepper(c, bits);
    if (instructions != InstructionSet::baseline && bits > most_scalar_bits)
        return make_fft_stepper(c, bits, instructions);
#endif
    return bits <= most_scalar_bits ? make_scalar_stepper(c, bits) : make_mpfr_stepper(c, bits);
}

}  // namespace

std::unique_ptr<Stepper> make_stepper(const BigComplex& start, const BigComplex& c, int most_bits,
                                      InstructionSet instructions) {
    std::unique_ptr<Stepper> stepper = std::max(start.wide().exponent, c.wide().exponent) < fixed_point_range
                                           ? quickest_stepper(c, most_bits, instructions)
                                           : make_mpfr_stepper(c, most_bits);
    stepper->set(start);
    return stepper;
}

}  // namespace hadal
