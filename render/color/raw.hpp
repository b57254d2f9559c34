#pragma once

#include "render/color/field_view.hpp"
#include "render/color/linear_rgb.hpp"
#include "render/color/raw_sample.hpp"

namespace hadal {

// Writes the distances to the set in pixels, with 0 where the point did not escape.
struct DistanceKernel {
    FieldView field;
    double* distances = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const size_t index = field.index(column, row);
        const Sample sample = field.channels.samples().load(index);
        distances[index] =
            has_count(sample.status) ? 1 / (field.ln_degree * slope_at_point(field, column, row, sample).steepest) : 0;
    }
};

// The Field has the channel of escape angles.
struct RawKernel {
    FieldView field;
    RawSample* raw = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        constexpr float ln_ln_radius = 1.7129286F;
        const size_t index = field.index(column, row);
        const Sample sample = field.channels.samples().load(index);
        raw[index] = {};
        if (!has_count(sample.status)) return;
        const Slope slope = slope_at_point(field, column, row, sample);
        const float scale = sqrtf(norm(slope.gradient)) * slope.steepest * field.ln_degree;
        const Complex<float> away = slope.gradient * (scale > 0 ? -1 / scale : 0);
        // A factor or mixed powers can take the fraction past 0 or 1. The count takes that up, so the sum has no jumps.
        const float fraction = sample.fraction + ln_ln_radius / field.ln_degree;
        const float whole = max(floorf(fraction), -static_cast<float>(sample.count));
        raw[index] = {sample.count + static_cast<uint64_t>(static_cast<int64_t>(whole)), saturate(fraction - whole),
                      field.channels.escape_angle[index], away.x, away.y};
    }
};

}  // namespace hadal
