// Iterates z^2 + c with MPFR, which serves any range and any processor.
#include <algorithm>

#include "render/deep/steppers/stepper.hpp"

namespace hadal {
namespace {

class MpfrStepper final : public Stepper {
public:
    MpfrStepper(const BigComplex& c, int most_bits)
        : Stepper(6), most_bits_(most_bits + guard_bits), bits_(most_bits_), z_(bits_), c_(bits_) {
        c_.assign(c);
    }

    Vec2 step(int bits) override {
        // Precision goes up at once, and down only by whole limbs, so that it seldom changes. It falls only after the
        // step, since a step that spreads the samples spreads their rounding too.
        const int wanted = std::min(((bits + guard_bits) / 64 + 1) * 64, most_bits_);
        if (wanted > bits_) z_.set_precision(bits_ = wanted);
        z_.square();
        z_.add(c_);
        if (wanted + 64 < bits_) z_.set_precision(bits_ = wanted);
        return {z_.x.wide().plain(), z_.y.wide().plain()};
    }

    [[nodiscard]] WideVec2 wide() const override { return {z_.x.wide(), z_.y.wide()}; }
    void get(BigComplex& z) const override { z.assign(z_); }
    void set(const BigComplex& z) override {
        z_.set_precision(bits_ = most_bits_);
        z_.assign(z);
    }

private:
    static constexpr int guard_bits = 16;  // most are before the point

    int most_bits_;
    int bits_;
    BigComplex z_;
    BigComplex c_;
};

}  // namespace

std::unique_ptr<Stepper> make_mpfr_stepper(const BigComplex& c, int most_bits) {
    return std::make_unique<MpfrStepper>(c, most_bits);
}

}  // namespace hadal
