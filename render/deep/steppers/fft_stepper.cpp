// Iterates z^2 + c in fixed point, squaring by the transform of fft_square.hpp.
#ifdef __x86_64__
#include <tbb/cache_aligned_allocator.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <numbers>

#include "render/deep/steppers/digits.hpp"
#include "render/deep/steppers/fft_square.hpp"
#include "render/deep/steppers/stepper.hpp"

namespace hadal {
namespace {

using Doubles = std::vector<double, tbb::cache_aligned_allocator<double>>;

// A column is under 2^50, and those past the last digit are left out.
constexpr int fft_guard_bits = 32;
// From this length of the transform on, sharing a step among threads gains more than it costs.
constexpr int least_shared_length = 6144;

// A column's rounding error is about 2^(2 bits - 54) times the root of the digits' count. These keep that under 0.05.
int fft_digit_bits(int bits) { return bits < 16'000 ? 22 : (bits < 250'000 ? 21 : 20); }

// The roots for one length of the transform.
struct FftTables {
    int parts;
    int length;
    std::vector<Vec2> unit_roots;
    std::vector<Vec2> roots;
    Doubles lane_roots;

    FftTables(int part_count, int part_length, int lanes) : parts(part_count), length(part_length) {
        const int vectors = length / lanes;
        for (int part = 0; part < parts; ++part) {
            unit_roots.push_back(root_of_unity(part, parts));
            for (int node = 0; node < vectors; ++node) roots.push_back(root_at(part, node));
            for (int first = vectors; first < 2 * vectors; first += lanes) add_lane_roots(part, first, lanes);
        }
    }

    static Vec2 root_of_unity(int share, int whole) {
        const long double exact = 2 * std::numbers::pi_v<long double> * share / whole;
        const auto angle = static_cast<double>(exact);
        const auto rest = static_cast<double>(exact - angle);
        return {std::cos(angle) - rest * std::sin(angle), std::sin(angle) + rest * std::cos(angle)};
    }

    // Each factor halves the angle of w, and the second adds half a turn.
    [[nodiscard]] Vec2 root_at(int part, int node) const {
        int share = part;
        int whole = parts;
        for (int bit = std::bit_width(static_cast<unsigned>(node)) - 2; bit >= 0; --bit, whole *= 2)
            share += (node >> bit & 1) * whole;
        return root_of_unity(share, 2 * whole);
    }

    void add_lane_roots(int part, int first_node, int lanes) {
        lane_roots.resize(lane_roots.size() + 2 * lanes * lanes);
        double* heap = &*(lane_roots.end() - 2 * lanes * lanes);
        for (int node = 1; node < lanes; ++node) {
            const auto level_nodes = static_cast<int>(std::bit_floor(static_cast<unsigned>(node)));
            for (int lane = 0; lane < lanes; ++lane) {
                const Vec2 root = root_at(part, (first_node + lane - 1) * level_nodes + node);
                heap[2 * node * lanes + lane] = root.x;
                heap[(2 * node + 1) * lanes + lane] = root.y;
            }
        }
    }
};

class FftStepper final : public Stepper {
public:
    FftStepper(const BigComplex& c, int most_bits, const FftKernels& kernels)
        : Stepper(fixed_point_range),
          kernels_(kernels),
          format_{fft_digit_bits(most_bits), 0},
          most_digits_(digits_for(most_bits)),
          digits_(most_digits_),
          big_c_(format_.bits * most_digits_ + 64) {
        big_c_.assign(c);
        assign(c_.x, c.x);
        assign(c_.y, c.y);
    }

    Vec2 step(int bits) override {
        const int digits = std::min(digits_for(bits), most_digits_);
        // The operands are cut only after the step, since a step that spreads the samples spreads their rounding too.
        const int working = std::max(digits, digits_);
        if (!transform(working)) step_exactly();
        std::fill(&z_.x[digits], &z_.x[working], 0);
        std::fill(&z_.y[digits], &z_.y[working], 0);
        digits_ = digits;
        return {format_.plain_value(z_.x[0], z_.x.data(), digits), format_.plain_value(z_.y[0], z_.y.data(), digits)};
    }

    [[nodiscard]] WideVec2 wide() const override { return {value(z_.x), value(z_.y)}; }

    void get(BigComplex& z) const override {
        format_.join(std::vector<int64_t>(z_.x.begin(), z_.x.begin() + digits_), z.x);
        format_.join(std::vector<int64_t>(z_.y.begin(), z_.y.begin() + digits_), z.y);
    }
    void set(const BigComplex& z) override {
        digits_ = most_digits_;
        assign(z_.x, z.x);
        assign(z_.y, z.y);
    }

private:
    [[nodiscard]] int digits_for(int bits) const {
        return (format_.digits_for(bits + fft_guard_bits) + kernels_.lanes - 1) & -kernels_.lanes;
    }
    [[nodiscard]] Complex<Doubles> zeros() const {
        const size_t count = 3 * most_digits_ / 2 + 2 * kernels_.lanes * kernels_.lanes;
        return {Doubles(count), Doubles(count)};
    }

    // Digits of either sign keep the columns small, since their products then mostly cancel.
    void assign(Doubles& to, const BigFloat& value) const {
        std::vector<int64_t> digits = format_.split(value, most_digits_);
        for (int i = most_digits_ - 1; i > 0; --i) {
            const int64_t carry = (digits[i] + (1 << (format_.bits - 1))) >> format_.bits;
            digits[i] -= carry << format_.bits;
            digits[i - 1] += carry;
        }
        std::ranges::copy(digits, to.begin());
    }
    [[nodiscard]] WideDouble value(const Doubles& digits) const {
        return format_.leading_value(digits[0], digits.data(), digits_);
    }

    const FftTables& tables_for(int digits) {
        int length = kernels_.lanes * kernels_.lanes;
        while (7 * length < 2 * digits) length *= 2;
        const int parts = std::max((2 * digits + length - 1) / length, 2);
        const auto known = std::ranges::find_if(
            tables_, [&](const FftTables& tables) { return tables.parts == parts && tables.length == length; });
        return known != tables_.end() ? *known : tables_.emplace_back(parts, length, kernels_.lanes);
    }

    // False, with z as it was, if the transform was not exact enough.
    bool transform(int digits) {
        const FftTables& tables = tables_for(digits);
        const FftSquare fft{tables.parts,
                            tables.length,
                            format_.bits,
                            tables.unit_roots.data(),
                            tables.roots.data(),
                            tables.lane_roots.data(),
                            remainders_.data(),
                            {columns_.x.data(), columns_.y.data()},
                            {z_.x.data(), z_.y.data()},
                            {c_.x.data(), c_.y.data()}};
        const bool is_shared = fft.parts * fft.length >= least_shared_length;
        const int shares = is_shared ? fft.parts : 1;
        const auto each = [&](int count, const auto& action) {
            if (is_shared) return tbb::parallel_for(0, count, action, tbb::static_partitioner());
            for (int i = 0; i < count; ++i) action(i);
        };
        const auto place = [&](int whole, int share) { return (whole * share / shares) & -kernels_.lanes; };
        each(fft.parts, [&](int part) { kernels_.square_part(fft, part); });
        std::atomic<bool> is_exact = true;
        each(shares, [&](int i) {
            if (!kernels_.combine_parts(fft, place(fft.length, i), place(fft.length, i + 1))) is_exact = false;
        });
        if (!is_exact) return false;
        // The last digit's carries come from past the columns that were written.
        for (double* columns : {fft.columns.x, fft.columns.y}) columns[digits] = columns[digits + 1] = 0;
        each(shares, [&](int i) { kernels_.carry(fft, place(digits, i), place(digits, i + 1)); });
        return true;
    }

    // For digits so regular that their products add up, as in a short decimal.
    void step_exactly() {
        BigComplex z(mpfr_get_prec(big_c_.x.get()));
        get(z);
        z.square();
        z.add(big_c_);
        set(z);
    }

    FftKernels kernels_;
    DigitFormat format_;
    int most_digits_;
    int digits_;  // in use; the later ones of z are zero
    BigComplex big_c_;
    Complex<Doubles> z_ = zeros();
    Complex<Doubles> c_ = zeros();
    Complex<Doubles> columns_ = zeros();
    Doubles remainders_ = Doubles(4 * z_.x.size());
    std::vector<FftTables> tables_;
};

}  // namespace

std::unique_ptr<Stepper> make_fft_stepper(const BigComplex& c, int most_bits, InstructionSet instructions) {
    return std::make_unique<FftStepper>(c, most_bits, instructions == InstructionSet::avx2 ? avx2_fft() : avx512_fft());
}

}  // namespace hadal
#endif
