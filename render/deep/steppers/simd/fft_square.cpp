// Compiled once for each instruction set, like cpu/loops/loops.cpp and under the same rules. Products are fused where
// the compiler likes, since the results are whole numbers.
#include "render/deep/steppers/fft_square.hpp"

#include <utility>

namespace hadal {
namespace {

// NOLINTBEGIN(*-avoid-c-arrays): see above
#ifdef __AVX512F__
constexpr int lanes = 8;
#else
constexpr int lanes = 4;
#endif
constexpr int most_parts = 7;

using Vector = double __attribute__((vector_size(lanes * sizeof(double))));

struct Numbers {
    Vector x;
    Vector y;
};

HADAL_HD Vector load(const double* values) {
    Vector vector;
    memcpy(&vector, values, sizeof vector);
    return vector;
}
HADAL_HD void store(double* values, Vector vector) { memcpy(values, &vector, sizeof vector); }

// sum + a b. Root is Vec2 or Numbers.
template <class Root>
HADAL_HD Numbers plus_product(Numbers sum, Numbers a, const Root& b) {
    return {sum.x + a.x * b.x - a.y * b.y, sum.y + a.x * b.y + a.y * b.x};
}

// Takes the Count pieces of a remainder to its remainders by Count factors. `root_at(level, i)` is the ith root on
// that level below the modulus.
template <int Count, class RootAt>
HADAL_HD void split(Numbers (&v)[Count], const RootAt& root_at) {
#pragma GCC unroll 3
    for (int level = 0; level < __builtin_ctz(Count); ++level) {
        const int half = Count >> (level + 1);
#pragma GCC unroll 4
        for (int pair = 0; pair < Count / 2; ++pair) {
            const int i = pair / half * half + pair;
            const Numbers sum = plus_product(v[i], v[i + half], root_at(level, pair / half));
            v[i + half] = {v[i].x * 2 - sum.x, v[i].y * 2 - sum.y};
            v[i] = sum;
        }
    }
}

// The inverse, times Count.
template <int Count, class RootAt>
HADAL_HD void merge(Numbers (&v)[Count], const RootAt& root_at) {
#pragma GCC unroll 3
    for (int level = __builtin_ctz(Count) - 1; level >= 0; --level) {
        const int half = Count >> (level + 1);
#pragma GCC unroll 4
        for (int pair = 0; pair < Count / 2; ++pair) {
            const int i = pair / half * half + pair;
            const auto root = root_at(level, pair / half);
            const Numbers gap{v[i].x - v[i + half].x, v[i].y - v[i + half].y};
            v[i] = {v[i].x + v[i + half].x, v[i].y + v[i + half].y};
            v[i + half] = {gap.x * root.x + gap.y * root.y, gap.y * root.x - gap.x * root.y};
        }
    }
}

// Exchanges the blocks of Size lanes that lie off the diagonal.
template <int Size, int... Lane>
HADAL_HD void exchange_blocks(Vector& a, Vector& b, std::integer_sequence<int, Lane...> /*each*/) {
    const Vector first = __builtin_shufflevector(a, b, ((Lane & Size) != 0 ? lanes + Lane - Size : Lane)...);
    b = __builtin_shufflevector(a, b, ((Lane & Size) != 0 ? lanes + Lane : Lane + Size)...);
    a = first;
}

template <int Size = 1>
HADAL_HD void transpose(Numbers (&v)[lanes]) {
#pragma GCC unroll 8
    for (int i = 0; i < lanes; ++i) {
        if ((i & Size) != 0) continue;
        exchange_blocks<Size>(v[i].x, v[i + Size].x, std::make_integer_sequence<int, lanes>());
        exchange_blocks<Size>(v[i].y, v[i + Size].y, std::make_integer_sequence<int, lanes>());
    }
    if constexpr (2 * Size < lanes) transpose<2 * Size>(v);
}

// Squares the remainders of one part.
struct PartSquarer {
    const Vec2* roots;
    const Numbers* lane_roots;  // of the next block

    [[nodiscard]] HADAL_HD auto roots_below(int node) const {
        return [heap = roots, node](int level, int i) { return heap[(node << level) + i]; };
    }

    // The last levels lie within vectors, so they are taken across the transposed block.
    HADAL_HD void square_block(Numbers* block, int node) {
        Numbers v[lanes];
#pragma GCC unroll 8
        for (int i = 0; i < lanes; ++i) v[i] = block[i];
        const auto lane_root = [heap = lane_roots](int level, int i) { return heap[(1 << level) + i]; };
        split(v, roots_below(node));
        transpose(v);
        split(v, lane_root);
#pragma GCC unroll 8
        for (Numbers& each : v) each = {each.x * each.x - each.y * each.y, (each.x + each.x) * each.y};
        merge(v, lane_root);
        transpose(v);
        merge(v, roots_below(node));
#pragma GCC unroll 8
        for (int i = 0; i < lanes; ++i) block[i] = v[i];
        lane_roots += lanes;
    }

    template <int Count, bool Splits>
    HADAL_HD void pass(Numbers* values, int stride, int node) const {
        Vec2 heap[Count];
        for (int level = 0; 1 << level < Count; ++level) {
            for (int i = 0; i < 1 << level; ++i) heap[(1 << level) + i] = roots_below(node)(level, i);
        }
        const auto root_at = [&](int level, int i) { return heap[(1 << level) + i]; };
        for (int at = 0; at < stride; ++at) {
            Numbers v[Count];
#pragma GCC unroll 8
            for (int i = 0; i < Count; ++i) v[i] = values[at + i * stride];
            Splits ? split(v, root_at) : merge(v, root_at);
#pragma GCC unroll 8
            for (int i = 0; i < Count; ++i) values[at + i * stride] = v[i];
        }
    }

    template <int Count>
    HADAL_HD void square_by(Numbers* values, int vectors, int node) {
        const int stride = vectors / Count;
        pass<Count, true>(values, stride, node);
        for (int i = 0; i < Count; ++i) {
            if (stride == lanes) {
                square_block(values + i * stride, node * Count + i);
            } else {
                square(values + i * stride, stride, node * Count + i);
            }
        }
        pass<Count, false>(values, stride, node);
    }

    // Depth first, so that most passes stay in the nearest cache.
    void square(Numbers* values, int vectors, int node) {
        if (vectors == lanes) return square_block(values, node);
        if (vectors == 2 * lanes) return square_by<2>(values, vectors, node);
        if (vectors == 4 * lanes || vectors == 16 * lanes) return square_by<4>(values, vectors, node);
        square_by<lanes>(values, vectors, node);
    }
};

HADAL_HD Numbers* remainder_of(const FftSquare& fft, int part) {
    return static_cast<Numbers*>(static_cast<void*>(fft.remainders)) + part * (fft.length / lanes);
}

// Calls `action` with the number of parts as a constant.
template <int Parts = 2, class Action>
HADAL_HD auto with_parts(const FftSquare& fft, const Action& action) {
    if constexpr (Parts < most_parts) {
        if (fft.parts != Parts) return with_parts<Parts + 1>(fft, action);
    }
    return action(std::integral_constant<int, Parts>());
}

void square_part(const FftSquare& shared, int part) {
    const FftSquare fft = shared;
    Numbers* values = remainder_of(fft, part);
    with_parts(fft, [&]<int parts>(std::integral_constant<int, parts>) {
        constexpr int pieces = (parts + 1) / 2;
        Vec2 powers[pieces];
        for (int t = 0; t < pieces; ++t) powers[t] = fft.unit_roots[part * t % parts];
        for (int at = 0; at < fft.length; at += lanes) {
            Numbers sum{load(fft.z.x + at), load(fft.z.y + at)};
            for (int t = 1, i = at + fft.length; t < pieces; ++t, i += fft.length)
                sum = plus_product(sum, {load(fft.z.x + i), load(fft.z.y + i)}, powers[t]);
            values[at / lanes] = sum;
        }
    });
    const int vectors = fft.length / lanes;
    const auto* lane_roots = static_cast<const Numbers*>(static_cast<const void*>(fft.lane_roots));
    PartSquarer{fft.roots + part * vectors, lane_roots + part * vectors}.square(values, vectors, 1);
}

// For numbers under 2^51, adding this rounds to a whole one.
constexpr double rounder = 0x1.8p52;

HADAL_HD Vector larger_size(Vector most, Vector a) {
    using Bits = decltype(a < a);
    const auto size = bits_as<Vector>(bits_as<Bits>(a) & INT64_MAX);
    return most < size ? size : most;
}

bool combine_parts(const FftSquare& shared, int first, int end) {
    const FftSquare fft = shared;
    const double scale = 1.0 / fft.parts / fft.length;
    Vector error{};
    Vector size{};
    const auto rounded = [&](Vector value) {
        const Vector whole = (value * scale + rounder) - rounder;
        error = larger_size(error, value * scale - whole);
        size = larger_size(size, whole);
        return whole;
    };
    with_parts(fft, [&]<int parts>(std::integral_constant<int, parts>) {
        Vec2 powers[parts];
        for (int i = 0; i < parts; ++i) powers[i] = fft.unit_roots[(parts - i) % parts];
        for (int at = first; at < end; at += lanes) {
#pragma GCC unroll 4
            for (int t = 0; t < (parts + 1) / 2; ++t) {
                Numbers sum = remainder_of(fft, 0)[at / lanes];
#pragma GCC unroll 6
                for (int part = 1; part < parts; ++part) {
                    const Numbers term = remainder_of(fft, part)[at / lanes];
                    sum = part * t % parts == 0 ? Numbers{sum.x + term.x, sum.y + term.y}
                                                : plus_product(sum, term, powers[part * t % parts]);
                }
                store(fft.columns.x + t * fft.length + at, rounded(sum.x));
                store(fft.columns.y + t * fft.length + at, rounded(sum.y));
            }
        }
    });
    // The errors are as good as normally distributed, so one past a half would come with many past a quarter.
    bool is_exact = true;
    for (int lane = 0; lane < lanes; ++lane) is_exact &= error[lane] < 0.32 && size[lane] < 0x1p50;
    return is_exact;
}

// A column spans three digits, so two rounds of carries, each to the next digit alone, settle it.
void carry(const FftSquare& shared, int first, int end) {
    const FftSquare fft = shared;
    const auto base = static_cast<double>(1 << fft.digit_bits);
    const auto upper = [&](Vector a) { return (a * (1 / base) + rounder) - rounder; };
    const auto carry_part = [&](const double* columns, const double* c, double* digits) {
        for (int at = first; at < end; at += lanes) {
            const Vector own = load(columns + at) + load(c + at);
            const Vector next = load(columns + at + 1) + load(c + at + 1);
            const Vector incoming = upper(next);
            const Vector once = own - upper(own) * base + incoming;
            const Vector next_once = next - incoming * base + upper(load(columns + at + 2) + load(c + at + 2));
            store(digits + at, once - upper(once) * base + upper(next_once));
        }
    };
    carry_part(fft.columns.x, fft.c.x, fft.z.x);
    carry_part(fft.columns.y, fft.c.y, fft.z.y);
}
// NOLINTEND(*-avoid-c-arrays)

}  // namespace

FftKernels HADAL_FFT() { return {lanes, square_part, combine_parts, carry}; }

}  // namespace hadal
