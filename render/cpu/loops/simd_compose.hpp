// ComposeKernel for a vector of pixels at once, with the same results. It is most of the cost of drawing a frame.
#pragma once

#include "render/color/compose.hpp"
#include "render/cpu/loops/pack.hpp"

namespace hadal::HADAL_ISA {

struct ComposedPixels {
    using FloatTag = hn::ScalableTag<float>;
    using IntTag = hn::ScalableTag<int32_t>;
    using HalfTag = hn::ScalableTag<uint16_t>;
    using Floats = hn::Vec<FloatTag>;
    using Ints = hn::Vec<IntTag>;

    static constexpr int lanes = hn::MaxLanes(FloatTag());

    // As ComposeSource::mix. No sum leaves its 16 bits.
    HADAL_HD static Ints mix(Ints a, Ints b, Ints weight) {
        const auto later = hn::BitCast(HalfTag(), hn::Or(weight, hn::ShiftLeft<16>(weight)));
        const auto earlier = hn::Set(HalfTag(), 256) - later;
        const auto mixed = [&](auto x, auto y) {
            return hn::ShiftRight<8>(x * earlier + y * later + hn::Set(HalfTag(), 128));
        };
        const auto x = hn::BitCast(HalfTag(), a);
        const auto y = hn::BitCast(HalfTag(), b);
        const auto low = hn::Set(HalfTag(), 255);
        const auto odd = mixed(hn::ShiftRight<8>(x), hn::ShiftRight<8>(y));
        return hn::BitCast(IntTag(), hn::Or(mixed(hn::And(x, low), hn::And(y, low)), hn::ShiftLeft<8>(odd)));
    }

    // As ComposeSource::blended, but clear where the source does not cover the pixel.
    HADAL_HD static Ints from(const ComposeSource& source, Floats column, Floats row) {
        const auto all = [](float a) { return hn::Set(FloatTag(), a); };
        const Matrix<float>& axes = source.axes;
        const Floats at_x = all(source.origin.x) + hn::MulAdd(all(axes.xx), column, all(axes.xy) * row);
        const Floats at_y = all(source.origin.y) + hn::MulAdd(all(axes.yx), column, all(axes.yy) * row);
        const auto is_within = [&](Floats a, int side) {
            return hn::And(a >= all(-0.5F), a <= all(static_cast<float>(side) - 0.5F));
        };
        const auto covered = hn::And(is_within(at_x, source.size.width), is_within(at_y, source.size.height));
        if (hn::AllFalse(FloatTag(), covered)) return hn::Zero(IntTag());

        const auto fixed = [&](Floats a, int side) {
            const Floats held =
                hn::Min(hn::Max(hn::IfThenElseZero(covered, a), all(0)), all(static_cast<float>(side - 1)));
            return hn::ShiftRight<1>(hn::ConvertTo(IntTag(), held * all(512)) + hn::Set(IntTag(), 1));
        };
        const Ints x = fixed(at_x, source.size.width);
        const Ints y = fixed(at_y, source.size.height);
        const Ints across = hn::And(x, hn::Set(IntTag(), 255));
        const Ints down = hn::And(y, hn::Set(IntTag(), 255));
        const Ints width = hn::Set(IntTag(), source.size.width);
        const Ints top = hn::ShiftRight<8>(y) * width + hn::ShiftRight<8>(x);
        const Ints right = hn::Min(across, hn::Set(IntTag(), 1));
        const auto* pixels = static_cast<const int32_t*>(static_cast<const void*>(source.pixels));
        const auto along = [&](Ints left) {
            return mix(hn::GatherIndex(IntTag(), pixels, left), hn::GatherIndex(IntTag(), pixels, left + right),
                       across);
        };
        const Ints bottom = top + hn::IfThenZeroElse(down == hn::Zero(IntTag()), width);
        return hn::IfThenElseZero(hn::RebindMask(IntTag(), covered), mix(along(top), along(bottom), down));
    }

    // False, with nothing written, if one of them is in no source.
    HADAL_HD static bool write(const ComposeKernel& kernel, int first_column, int row) {
        const Floats columns = hn::Iota(FloatTag(), static_cast<float>(first_column));
        Ints pixels = hn::Zero(IntTag());
        const auto are_opaque = [&] { return hn::ShiftRight<24>(pixels) == hn::Set(IntTag(), -1); };
        for (int i = 0; i < kernel.count; ++i) {
            pixels = hn::IfThenElse(are_opaque(), pixels,
                                    from(kernel.sources[i], columns, hn::Set(FloatTag(), static_cast<float>(row))));
            if (!hn::AllTrue(IntTag(), are_opaque())) continue;
            Pixel* to = kernel.target + static_cast<size_t>(row) * kernel.width + first_column;
            hn::StoreU(pixels, IntTag(), static_cast<int32_t*>(static_cast<void*>(to)));
            return true;
        }
        return false;
    }
};

HADAL_HD void compose_together(const ComposeKernel& kernel, int width, int first_row, int end_row) {
    for (int row = first_row; row < end_row; ++row) {
        for (int first = 0; first < width; first += ComposedPixels::lanes) {
            const int end = first + ComposedPixels::lanes;
            if (end <= width && ComposedPixels::write(kernel, first, row)) continue;
            for (int column = first; column < min(end, width); ++column) kernel(column, row);
        }
    }
}

}  // namespace hadal::HADAL_ISA
