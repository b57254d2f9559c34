// Each kind of arithmetic for z^2 + c, against MPC with bits to spare.
#include "render/deep/steppers/stepper.hpp"

#include <gtest/gtest.h>
#include <mpc.h>

#include <functional>
#include <random>

namespace hadal::test {
namespace {

struct StepperKind {
    const char* name;
    InstructionSet needs;
    int most_bits;
    std::function<std::unique_ptr<Stepper>(const BigComplex&, int)> make;
};

std::vector<StepperKind> stepper_kinds() {
    using enum InstructionSet;
    return {
        {"mpfr", baseline, 30'000, make_mpfr_stepper},
        {"scalar", baseline, most_scalar_bits, make_scalar_stepper},
#ifdef __x86_64__
        {"ifma", avx512_ifma, most_ifma_bits, make_ifma_stepper},
        {"fft_avx2", avx2, 300'000, [](const BigComplex& c, int bits) { return make_fft_stepper(c, bits, avx2); }},
        {"fft_avx512", avx512, 300'000,
         [](const BigComplex& c, int bits) { return make_fft_stepper(c, bits, avx512); }},
#endif
    };
}

// Random bits, or the patterns that carries and transforms find hardest.
void assign_hard_value(BigFloat& value, std::mt19937& random) {
    const auto bits = static_cast<int>(mpfr_get_prec(value.get()));
    const unsigned kind = random() % 6;
    const int period = std::array{20, 21, 22, 52, 57, 2}[random() % 6];
    mpz_class whole;
    for (int i = 0; i < bits; ++i) {
        const bool is_set = kind == 0 || (kind == 1 && i % period != 0) || (kind == 2 && i % period == 0) ||
                            (kind > 3 && random() % 2 == 0);
        if (is_set) mpz_setbit(whole.get_mpz_t(), bits - 1 - i);
    }
    const int shift = random() % 4 == 0 ? static_cast<int>(random() % bits) : 0;
    mpfr_set_z_2exp(value.get(), whole.get_mpz_t(), fixed_point_range - bits - shift, MPFR_RNDZ);
    if (random() % 2 == 0) mpfr_neg(value.get(), value.get(), MPFR_RNDN);
}

void step_with_mpc(BigComplex& z, const BigComplex& c) {
    mpc_t value, term;
    mpc_init2(value, z.precision());
    mpc_init2(term, c.precision());
    mpc_set_fr_fr(value, z.x.get(), z.y.get(), MPC_RNDNN);
    mpc_set_fr_fr(term, c.x.get(), c.y.get(), MPC_RNDNN);
    mpc_sqr(value, value, MPC_RNDNN);
    mpc_add(value, value, term, MPC_RNDNN);
    mpfr_set(z.x.get(), mpc_realref(value), MPFR_RNDN);
    mpfr_set(z.y.get(), mpc_imagref(value), MPFR_RNDN);
    mpc_clear(value);
    mpc_clear(term);
}

// Steps while the precision goes down and up again, each from the value that the stepper really holds.
int expect_exact_steps(const StepperKind& kind, int most_bits, std::mt19937& random) {
    BigComplex c(most_bits), z(most_bits), expected(most_bits + 400), found(most_bits + 400);
    for (BigFloat* part : {&c.x, &c.y, &z.x, &z.y}) assign_hard_value(*part, random);
    // Half of the orbits stay, and pass very near to 0.
    if (random() % 2 == 0) {
        for (BigFloat* part : {&c.x, &c.y}) mpfr_div_2ui(part->get(), part->get(), 5 + random() % most_bits, MPFR_RNDN);
        mpfr_sub_ui(c.x.get(), c.x.get(), 1, MPFR_RNDN);
        z.assign(c);
    }
    const std::unique_ptr<Stepper> stepper = kind.make(c, most_bits);
    stepper->set(z);
    int steps = 0;
    for (const int bits : {most_bits, most_bits - most_bits / 3, 64, most_bits}) {
        stepper->get(expected);
        if (expected.wide().exponent >= fixed_point_range) break;
        step_with_mpc(expected, c);
        const Vec2 plain = stepper->step(bits);
        stepper->get(found);
        const WideComplex<double> value = found.wide();
        EXPECT_LE(taxicab(plain - value.plain()), 0x1p-51 * taxicab(plain) + 0x1p-999);
        EXPECT_FALSE(scaled(modulus(value), -51) < modulus(joined(stepper->wide()) - value));
        found.subtract(expected);
        EXPECT_LT(found.wide().exponent, -bits) << "step " << steps;
        ++steps;
    }
    return steps;
}

TEST(Steppers, EachKeepsTheBitsThatItIsAskedFor) {
    std::mt19937 random(16);
    for (const StepperKind& kind : stepper_kinds()) {
        if (kind.needs > best_instruction_set()) continue;
        int steps = 0;
        for (int i = 0; i < 200; ++i) {
            const double share = std::uniform_real_distribution()(random);
            const int bits = i < 4 ? kind.most_bits : static_cast<int>(100 * std::pow(kind.most_bits / 100.0, share));
            SCOPED_TRACE(testing::Message() << kind.name << ", " << bits << " bits, case " << i);
            steps += expect_exact_steps(kind, bits, random);
        }
        EXPECT_GT(steps, 400) << kind.name;
    }
}

}  // namespace
}  // namespace hadal::test
