// Runs a BlockStage on a Pack of samples at once. A lane whose sample stops is given the next one.
#pragma once

#include "render/cpu/loops/pack.hpp"
#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/derivative.hpp"

namespace hadal::HADAL_ISA {

template <BlockStage Stage>
class SimdDirect {
public:
    SimdDirect(const Stage& stage, Slice& slice) : stage_(stage), cursor_(stage, slice) {}

    void run() {
        for (uint32_t i = 0; i < Lanes::lanes; ++i) refill(i);
        // One round at least, or slices that all began late would never end a pass.
        for (bool first = true; occupied_ != 0 && (first || !cursor_.out_of_time()); first = false) {
            for (uint64_t stopped = occupied_ & ~round(); stopped != 0; stopped &= stopped - 1) {
                retire(static_cast<uint32_t>(__builtin_ctzll(stopped)));
            }
        }
        for (; occupied_ != 0; occupied_ &= occupied_ - 1) {
            cursor_.suspend(read(static_cast<uint32_t>(__builtin_ctzll(occupied_))));
        }
        cursor_.close();
    }

private:
    using Real = typename Stage::Real;
    using Lane = typename Stage::Lane;
    using Work = typename WorkerCursor<Stage>::Work;
    using Lanes = Pack<Real>;
    using Column = Real[Lanes::lanes];  // NOLINT(*-avoid-c-arrays): see loops.cpp
    static_assert(Lanes::lanes <= most_lanes);

    static constexpr uint64_t most_blocks = 1U << 22U;  // counts of blocks stay exact as floats

    void seat(uint32_t i) {
        const Lane& lane = work_[i].lane;
        zx_[i] = lane.z.x;
        zy_[i] = lane.z.y;
        saved_x_[i] = lane.detector.saved.x;
        saved_y_[i] = lane.detector.saved.y;
        if constexpr (Stage::has_derivative) {
            for (int k = 0; k < Stage::tangents; ++k) {
                dx_[k][i] = lane.dz.along[k].x;
                dy_[k][i] = lane.dz.along[k].y;
            }
        }
        cx_[i] = lane.c.x;
        cy_[i] = lane.c.y;
        blocks_[i] = 0;
        const uint64_t rounds = lane.detector.rounds;
        const uint64_t power_of_two = uint64_t{1} << (63 - __builtin_clzll(2 * rounds + 1));  // the next above
        save_at_[i] = static_cast<Real>((power_of_two - rounds) * Stage::round_blocks);
        save_gap_[i] = static_cast<Real>(power_of_two * Stage::round_blocks);
        const uint64_t test_round = max<uint64_t>(power_of_two, Stage::first_multiplier_round);
        pause_[i] = min((test_round - rounds) * Stage::round_blocks, most_blocks);
        quota_[i] = static_cast<Real>(min(lane.left / stage_.rule.block_steps(), pause_[i]));
        occupied_ |= uint64_t{1} << i;
    }

    void refill(uint32_t i) {
        if (cursor_.take(work_[i])) return seat(i);
        occupied_ &= ~(uint64_t{1} << i);
        quota_[i] = 0;
    }

    Work& read(uint32_t i) {
        Lane& lane = work_[i].lane;
        lane.z = {zx_[i], zy_[i]};
        if constexpr (Stage::has_derivative) {
            for (int k = 0; k < Stage::tangents; ++k) lane.dz.along[k] = {dx_[k][i], dy_[k][i]};
        }
        lane.left -= static_cast<uint64_t>(blocks_[i]) * stage_.rule.block_steps();
        lane.detector.saved = {saved_x_[i], saved_y_[i]};
        lane.detector.rounds += static_cast<uint32_t>(blocks_[i]) / Stage::round_blocks;
        lane.inside = quota_[i] < 0;
        return work_[i];
    }

    void retire(uint32_t i) {
        Work& work = read(i);
        if (static_cast<uint64_t>(blocks_[i]) == pause_[i] && !work.lane.inside) {
            const uint32_t rounds = work.lane.detector.rounds;
            if ((rounds & (rounds - 1)) != 0 || !stage_.multiplier_shows_inside(work.lane)) return seat(i);
        }
        cursor_.finish(work);
        refill(i);
    }

    // Stage::advance for every lane. A stopped lane keeps its z; if it is inside, its quota falls to -1.
    // Returns a bit for each lane that still runs.
    uint64_t round() {
        const typename Lanes::Tag tag;
        const auto bound = hn::Set(tag, stage_.bound);
        const auto tolerance = hn::Set(tag, stage_.tolerance);
        const auto one = hn::Set(tag, 1);
        const Complex<Lanes> c{Lanes::load(cx_), Lanes::load(cy_)};
        Complex<Lanes> z{Lanes::load(zx_), Lanes::load(zy_)};
        Lanes blocks = Lanes::load(blocks_);
        Lanes quota = Lanes::load(quota_);
        uint64_t running = ~uint64_t{0};
        for (int block = 0; block < Stage::round_blocks && running != 0; ++block) {
            Tangents<Lanes, Stage::tangents> dz;
            if constexpr (Stage::has_derivative) {
                for (int k = 0; k < Stage::tangents; ++k) dz.along[k] = {Lanes::load(dx_[k]), Lanes::load(dy_[k])};
            }
            const Complex<Lanes> next = stage_.block(z, c, dz);
            const Complex<Lanes> saved{Lanes::load(saved_x_), Lanes::load(saved_y_)};
            const Lanes distance = taxicab(next - saved);
            running = 0;
#pragma GCC unroll 4
            for (uint32_t v = 0; v < Lanes::vectors; ++v) {
                const auto bounded = hn::And(hn::Abs(next.x.part[v]) < bound, hn::Abs(next.y.part[v]) < bound);
                const auto allowed = blocks.part[v] < quota.part[v];
                const auto moves = hn::And(bounded, allowed);
                z.x.part[v] = hn::IfThenElse(moves, next.x.part[v], z.x.part[v]);
                z.y.part[v] = hn::IfThenElse(moves, next.y.part[v], z.y.part[v]);
                if constexpr (Stage::has_derivative) {
                    for (int k = 0; k < Stage::tangents; ++k) {
                        keep_if(moves, dz.along[k].x.part[v], &dx_[k][v * Lanes::vector_lanes]);
                        keep_if(moves, dz.along[k].y.part[v], &dy_[k][v * Lanes::vector_lanes]);
                    }
                }
                blocks.part[v] = hn::IfThenElse(moves, blocks.part[v] + one, blocks.part[v]);
                const auto repeats = hn::And(distance.part[v] < tolerance, may_match(next.x.part[v], saved.x.part[v]));
                quota.part[v] = hn::IfThenElse(hn::And(moves, repeats), hn::Neg(one), quota.part[v]);
                running |= Lanes::bits_of(moves) << (v * Lanes::vector_lanes);
            }
        }
        z.x.store(zx_);
        z.y.store(zy_);
        blocks.store(blocks_);
        quota.store(quota_);
        save_points(z, blocks);
        for (uint32_t v = 0; v < Lanes::vectors; ++v)
            running &= ~(Lanes::bits_of(blocks.part[v] >= quota.part[v]) << (v * Lanes::vector_lanes));
        return running;
    }

    HADAL_HD static void keep_if(hn::Mask<typename Lanes::Tag> moves, typename Lanes::Vector values, Real* kept) {
        const typename Lanes::Tag tag;
        hn::Store(hn::IfThenElse(moves, values, hn::Load(tag, kept)), tag, kept);
    }

    // Brent's method: each lane keeps the z that it had after the last power of two of rounds.
    void save_points(const Complex<Lanes>& z, const Lanes& blocks) {
        const Lanes due = Lanes::load(save_at_);
        const auto renewed = [](auto done, auto at, auto fresh, auto old) {
            return hn::IfThenElse(done < at, old, fresh);
        };
        Lanes::each(renewed, blocks, due, z.x, Lanes::load(saved_x_)).store(saved_x_);
        Lanes::each(renewed, blocks, due, z.y, Lanes::load(saved_y_)).store(saved_y_);
        const Lanes gap = Lanes::load(save_gap_);
        Lanes::each(renewed, blocks, due, due + gap, due).store(save_at_);
        Lanes::each(renewed, blocks, due, gap + gap, gap).store(save_gap_);
    }

    // As for single numbers. Floats within any tolerance do.
    static auto may_match(typename Lanes::Vector a, typename Lanes::Vector b) {
        const typename Lanes::Tag tag;
        if constexpr (sizeof(Real) == sizeof(float)) {
            return hn::FirstN(tag, Lanes::vector_lanes);
        } else {
            const hn::RebindToUnsigned<typename Lanes::Tag> bits;
            return hn::RebindMask(tag, hn::ShiftRight<32>(hn::BitCast(bits, hn::Xor(a, b))) == hn::Zero(bits));
        }
    }

    const Stage& stage_;
    WorkerCursor<Stage> cursor_;
    uint64_t occupied_ = 0;
    Work work_[Lanes::lanes];         // NOLINT(*-avoid-c-arrays): see loops.cpp
    uint64_t pause_[Lanes::lanes]{};  // NOLINT(*-avoid-c-arrays): the blocks after which a lane is seated anew
    alignas(64) Column zx_{}, zy_{}, cx_{}, cy_{}, saved_x_{}, saved_y_{}, blocks_{}, quota_{}, save_at_{}, save_gap_{};
    alignas(64) Column dx_[2]{}, dy_[2]{};  // NOLINT(*-avoid-c-arrays)
};

}  // namespace hadal::HADAL_ISA
