// A Field as the kernels read it, and the slope of its counts.
#pragma once

#include "render/color/linear_rgb.hpp"
#include "render/iterate/channels.hpp"
#include "render/scene/size.hpp"

namespace hadal {

struct FieldView {
    Channels channels;
    Size size;
    int first_row = 0;
    float picture_height = 1;
    float ln_degree = 1;
    bool creased = false;   // the formula takes absolute values
    bool is_julia = false;  // as is_dynamical_plane
    // A Field that has only some samples, those whose byte here is at least `least_selected`, takes neighbours that it
    // lacks from another.
    const uint8_t* selected = nullptr;
    uint8_t least_selected = 0;
    Samples otherwise{};

    [[nodiscard]] HADAL_HD size_t index(int column, int row) const {
        return static_cast<size_t>(row) * size.width + column;
    }

    [[nodiscard]] HADAL_HD Sample neighbour(size_t at) const {
        return (selected != nullptr && selected[at] < least_selected ? otherwise : channels.samples()).load(at);
    }
};

// How the smooth count changes round a sample, per pixel.
struct Slope {
    Complex<float> gradient;  // y upwards
    float steepest = 0;       // a ridge between two samples shows here and not in the gradient
};

// The share of the relief that a sample gets. Each absolute value creases the counts along the curve where its argument
// is 0, and light shows a crease as a hard edge. Those of the first steps run right across the empty plane, so the
// relief sets in only nearer the set.
HADAL_HD float relief_share(const FieldView& field, Sample sample) {
    constexpr uint64_t first = 6;
    constexpr uint64_t full = 20;
    if (!field.creased || sample.count > full) return 1;
    const float count = static_cast<float>(sample.count) + sample.fraction;
    const float way = saturate((count - first) / (full - first));
    return way * way * (3 - 2 * way);
}

// The rise of the smooth count from an escaped sample to one that is not pending.
HADAL_HD float count_step(Sample from, Sample to) {
    constexpr float cliff = 1e4F;  // beside a sample that did not escape
    const auto whole = static_cast<float>(static_cast<int64_t>(to.count - from.count));
    return has_count(to.status) ? whole + (to.fraction - from.fraction) : cliff;
}

// `sample` is the one at that place, and has escaped.
HADAL_HD Slope slope_to_neighbours(const FieldView& field, int column, int row, Sample sample) {
    Complex<float> gradient;
    Complex<float> most;
    const auto along = [&](int across, int down, float& rise, float& largest) {
        float sides = 0;
        for (int sign = -1; sign <= 1; sign += 2) {
            const int x = column + sign * across;
            const int y = row + sign * down;
            if (x < 0 || y < 0 || x >= field.size.width || y >= field.size.height) continue;
            const Sample other = field.neighbour(field.index(x, y));
            if (other.status == SampleStatus::pending) continue;
            const float step = count_step(sample, other);
            rise += static_cast<float>(sign) * step;
            largest = max(largest, abs(step));
            ++sides;
        }
        if (sides == 2) rise /= 2;
    };
    along(1, 0, gradient.x, most.x);
    along(0, -1, gradient.y, most.y);
    return {gradient, sqrtf(norm(most))};
}

// The true gradient gives the distance, and the slope wherever that is a pixel or more. Nearer to the set it holds for
// only a part of the pixel, and lighting it would give grain. The relief there is that of whole clusters of filaments,
// which the neighbours show. Their differences of a few counts come from single filaments, and would alias into moire.
template <class ToNeighbours>
HADAL_HD Slope true_slope(Complex<float> gradient, const ToNeighbours& to_neighbours) {
    constexpr float half_resolved = 2;  // a gradient 0.7 pixels from the set
    constexpr float aliased = 3;
    const float ratio = norm(gradient) * (1 / (half_resolved * half_resolved));
    const float share = 1 / (1 + ratio * ratio);
    const Complex<float> coarse = share < 0.999F ? to_neighbours().gradient : Complex<float>{};
    const float kept = norm(coarse) / (norm(coarse) + aliased * aliased);
    return {gradient * share + coarse * ((1 - share) * kept * kept), sqrtf(norm(gradient))};
}

// For a sample that has not escaped, `steepest` is 1 / its distance to the edge. In a parameter plane that is
// where its pull, going on as it changes here, would be 0. `index_of` gives a neighbour's index, or its own.
template <class IndexOf>
HADAL_HD Slope inside_slope(const FieldView& field, const IndexOf& index_of) {
    const Channels& channels = field.channels;
    const size_t own = index_of(0, 0);
    if (field.is_julia) return {{}, sqrtf(norm(channels.gradient[own].z))};
    const float pull = channels.interior[own].pull;
    if (pull == 0) return {{}, steepest_gradient};
    const auto change = [&](int across, int down) {
        float most = 0;
        for (int sign = -1; sign <= 1; sign += 2) {
            const size_t other = index_of(sign * across, sign * down);
            const SampleStatus status = channels.samples().status(other);
            const bool is_alike = status == SampleStatus::inside && channels.period[other] == channels.period[own];
            if (status != SampleStatus::pending)
                most = max(most, abs(is_alike ? channels.interior[other].pull - pull : pull));
        }
        return most;
    };
    return {{}, sqrtf(norm(Complex<float>{change(1, 0), change(0, 1)})) / max(pull, 1e-20F)};
}

// For lighting. `sample` is the one at that place, and has escaped or has an Interior.
HADAL_HD Slope slope_in(const FieldView& field, int column, int row, Sample sample) {
    if (!has_count(sample.status)) {
        return inside_slope(field, [&](int across, int down) {
            return field.index(min(max(column + across, 0), field.size.width - 1),
                               min(max(row + down, 0), field.size.height - 1));
        });
    }
    const auto to_neighbours = [&] { return slope_to_neighbours(field, column, row, sample); };
    if (field.channels.gradient == nullptr) return to_neighbours();
    return true_slope(field.channels.gradient[field.index(column, row)].z, to_neighbours);
}

// The same at an escaped sample's own point, as nearly as the Field knows it.
HADAL_HD Slope slope_at_point(const FieldView& field, int column, int row, Sample sample) {
    if (field.channels.gradient == nullptr) return slope_to_neighbours(field, column, row, sample);
    const Complex<float> gradient = field.channels.gradient[field.index(column, row)].z;
    return {gradient, sqrtf(norm(gradient))};
}

}  // namespace hadal
