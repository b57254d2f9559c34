// Part of a round of the Jumps stage in doubles, for a Packet of samples at once. Each lane goes its own way down the
// tree.
#pragma once

#include <cstddef>

#include "render/cpu/loops/doubles.hpp"
#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/jumps.hpp"

namespace hadal::HADAL_ISA {

constexpr int levels_at_once = 4;

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
// For each lane, the levels from its node down to the first that is a leaf or that it may jump, up to levels_at_once. A
// node's first halves follow it in memory, so a lane compares them all at once, with no branch to mispredict.
HADAL_HD Doubles levels_to_descend(const JumpNode* nodes, Doubles node, Doubles u_size, Doubles c_size, Doubles left) {
    using Tag = hn::ScalableTag<int32_t>;
    constexpr int vector_nodes = hn::MaxLanes(Tag()) / 4;
    constexpr int parts = levels_at_once / vector_nodes;
    using Bits = std::conditional_t<vector_nodes == 4, uint16_t, uint8_t>;
    // Each member is compared with a limit: the steps once their order is turned round, and `next` less the level.
    alignas(16) static constexpr int32_t reversal[]{0, 0, INT32_MAX, 0};
    alignas(64) static constexpr int32_t levels[levels_at_once][4]{
        {0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 0, 2}, {0, 0, 0, 3}};
    const Doubles exponents = integer_pair(u_size, c_size);
    const Doubles links = integer_pair(Doubles(INT32_MAX) - min(left, Doubles(UINT32_MAX)), node + Doubles(2));
    alignas(64) double limits[2][Doubles::lanes];  // of the even lanes, and of the odd
    Doubles::each([](auto a, auto b) { return hn::InterleaveLower(Doubles::Tag(), a, b); }, exponents, links)
        .store(limits[0]);
    Doubles::each([](auto a, auto b) { return hn::InterleaveUpper(Doubles::Tag(), a, b); }, exponents, links)
        .store(limits[1]);

    const Places places(nodes, node);
    alignas(64) Bits below[Doubles::lanes][parts];
#pragma GCC unroll 16
    for (uint32_t lane = 0; lane < Doubles::lanes; ++lane) {
        const auto limit = hn::BitCast(Tag(), hn::LoadDup128(Doubles::Tag(), &limits[lane % 2][lane / 2 * 2]));
        const auto* members = static_cast<const int32_t*>(static_cast<const void*>(places.of_lane[lane]));
#pragma GCC unroll 4
        for (int part = 0, level = 0; part < parts; ++part, level += vector_nodes) {
            const auto own = hn::Xor(hn::LoadU(Tag(), members + 4 * level), hn::LoadDup128(Tag(), reversal));
            hn::StoreMaskBits(Tag(), own < limit + hn::Load(Tag(), levels[level]),
                              static_cast<uint8_t*>(static_cast<void*>(&below[lane][part])));
        }
    }
    alignas(64) double counts[Doubles::lanes];
#pragma GCC unroll 1
    for (uint32_t lane = 0; lane < Doubles::lanes; ++lane) {
        uint32_t bits = 0;
        memcpy(&bits, below[lane], sizeof below[lane]);
        const uint32_t stops = (~(bits | bits >> 1U | bits >> 2U) | bits >> 3U) & 0x1111U;
        // The levels before the first stop have a bit each, and the product adds those up.
        counts[lane] = static_cast<int32_t>(((stops - 1) & ~stops & 0x1111U) * 0x1111U >> 12U & 15U);
    }
    return Doubles::load(counts);
}
// NOLINTEND(*-avoid-c-arrays)

template <bool HasDerivative>
struct JumpPacket {
    using Stage = Jumps<double, HasDerivative>;

    // The members of each lane's JumpNode.
    struct Nodes {
        Doubles max_u_exponent, max_c_exponent, steps, next;

        HADAL_HD Nodes(const Stage& stage, Doubles index) {
            const auto [exponents, links] = Places(stage.nodes, index).pairs(0);
            max_u_exponent = integer_in<int, 0>(exponents);
            max_c_exponent = integer_in<int, 1>(exponents);
            steps = integer_in<uint32_t, 0>(links);
            next = integer_in<uint32_t, 1>(links);
        }
    };

    // As in its Lane.
    WideComplex<Doubles> z, c, dz;
    Doubles left, node, rebase_node, margin;
    Mask running;

    HADAL_HD static Jump<Doubles> jumps_at(const Stage& stage, Doubles index) {
        const Places places(stage.jumps, index);
        Jump<Doubles> jump;
        jump.beta = places.pairs(offsetof(Jump<double>, beta));
        jump.slope = places.pairs(offsetof(Jump<double>, slope));
#pragma GCC unroll 3
        for (int i = 0; i < jump_order - 1; ++i)
            jump.coefficients[i] = places.pairs(offsetof(Jump<double>, coefficients) + i * sizeof(Vec2));
        const auto [first, second] = places.pairs(offsetof(Jump<double>, z_exponent));
        jump.beta_exponent = integer_in<int, 1>(first);
        jump.slope_exponent = integer_in<int, 0>(second);
        jump.t_shift = integer_in<int, 1>(second);
        return jump;
    }

    // Stage::move.
    HADAL_HD void move(const Stage& stage) {
        const Places places(stage.jumps, node);
        const Doubles reference_exponent = integer_in<int, 0>(places.pairs(offsetof(Jump<double>, z_exponent)).x);
        JumpStart<Doubles> start({places.pairs(offsetof(Jump<double>, z)), reference_exponent}, z);
        const Mask is_at_end = Nodes(stage, node).steps == Doubles(0);
        const Mask rebases = running & (is_at_end | start.is_nearer_to_zero());
        z = select(rebases, start.full.normalized(), z);
        start.factor = select(rebases, z, start.factor);
        node = select(rebases, rebase_node, node);
        const WideComplex<Doubles> u = z * start.factor;
        Doubles u_size = u.exponent + u.excess();
        if constexpr (HasDerivative) u_size = u_size + margin;

        const Mask at_zero = node == rebase_node;
        for (Mask descends = running; descends.any();) {
            const Doubles levels = levels_to_descend(stage.nodes, node, u_size, c.exponent, left);
            node = select(descends, node + levels, node);
            descends = descends & (levels == Doubles(levels_at_once));
        }
        const Nodes nodes(stage, node);
        const Mask is_too_long =
            (nodes.max_u_exponent < u_size) | (nodes.max_c_exponent < c.exponent) | (left < nodes.steps);
        const Mask jumps = running & ~is_too_long;
        const Mask leaves_repeat = running & is_too_long & (Doubles(longest_leaf) < nodes.steps);
        running = jumps | leaves_repeat;
        if (leaves_repeat.any()) {
            z = select(leaves_repeat, start.full.normalized(), z);
            node = select(leaves_repeat, rebase_node, node);
        }
        if (!jumps.any()) return;
        rebase_node = select(jumps & at_zero, node, rebase_node);

        const Jump<Doubles> by = jumps_at(stage, node);
        Complex<Doubles> t;
        z = select(jumps, by.offset_after(u, c, t), z);
        if constexpr (HasDerivative) {
            const Doubles dc(stage.spacing.mantissa);
            dz = select(jumps, by.derivative_after(dz, start.full, t, dc, Doubles(stage.dc_exponent())), dz);
        }
        left = select(jumps, left - nodes.steps, left);
        node = select(jumps, nodes.next, node);
    }
};

template <bool HasDerivative>
[[gnu::flatten]] uint32_t advance_together(const Jumps<double, HasDerivative>& stage,
                                           typename WorkerCursor<Jumps<double, HasDerivative>>::Work* work,
                                           uint32_t occupied) {
    using Lane = typename Jumps<double, HasDerivative>::Lane;
    const Packet packet(work, occupied);
    const Lane& first = work->lane;
    JumpPacket<HasDerivative> all;
    all.z = packet.wide(first.z);
    all.c = packet.wide(first.c);
    if constexpr (HasDerivative) {
        all.dz = packet.wide(first.dz.value);
        all.margin = integer_in<int, 0>(packet.word_at(&first.margin));
    }
    static_assert(offsetof(Lane, node) == offsetof(Lane, left) + 8 &&
                  offsetof(Lane, rebase_node) == offsetof(Lane, left) + 12);
    const auto [left, nodes] = packet.pairs(&first.left);
    all.left = whole_from(left);
    all.node = integer_in<uint32_t, 0>(nodes);
    all.rebase_node = integer_in<uint32_t, 1>(nodes);
    all.running = packet.mask;

    // A lane waits at the end of its round, and all pause once so many are idle that refilling them pays.
    Doubles moves = integer_in<uint32_t, 1>(packet.word_at(&work->item));
    Mask goes_on = all.running;
    const int least_running = __builtin_popcount(occupied) / 2;
    do {
        const Mask began = all.running;
        all.move(stage);
        moves = select(began, moves + Doubles(1), moves);
        goes_on = goes_on & (all.running | ~began);
        all.running = all.running & (moves < Doubles(stage.round_jumps));
    } while (__builtin_popcount(all.running.bits()) > least_running);

    if constexpr (HasDerivative) {
        const auto keep = [](auto& own, double x, double y, double exponent) {
            own.lane.dz.value = {{x, y}, static_cast<int>(exponent)};
            return true;
        };
        packet.scatter(keep, all.dz.mantissa.x, all.dz.mantissa.y, all.dz.exponent);
    }
    const auto keep = [&](auto& own, double x, double y, double exponent, double steps, double node, double rebase_node,
                          double made) {
        Lane& lane = own.lane;
        lane.z = {{x, y}, static_cast<int>(exponent)};
        lane.left = static_cast<int64_t>(steps);
        lane.node = static_cast<uint32_t>(node);
        lane.rebase_node = static_cast<uint32_t>(rebase_node);
        own.moves = made == stage.round_jumps ? 0 : static_cast<uint32_t>(made);
        return made != 0 && (own.moves != 0 || stage.end_round(lane));
    };
    return packet.scatter(keep, all.z.mantissa.x, all.z.mantissa.y, all.z.exponent, all.left, all.node, all.rebase_node,
                          select(goes_on, moves, Doubles(0)));
}

}  // namespace hadal::HADAL_ISA
