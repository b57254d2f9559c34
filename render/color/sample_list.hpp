// Kernels that list the pixels of a mask, so that a pass gives its lanes only samples that are wanted.
#pragma once

#include "render/color/average.hpp"

namespace hadal {

// Of the pixels that get every pass, and of those that get a quarter.
struct ContrastCounts {
    uint32_t high = 0;
    uint32_t medium = 0;
};

// Each cell takes a run of pixels. Without a list it counts them. With one, its counts say where they go.
struct SampleListKernel {
    static constexpr int columns = 16;
    static constexpr uint32_t cell_pixels = 128;

    const uint8_t* mask = nullptr;  // as SampleMaskKernel makes it
    uint32_t size = 0;
    ContrastCounts* cells = nullptr;
    uint32_t* list = nullptr;

    HADAL_HD void operator()(int column, int row) const {
        const auto cell = static_cast<uint32_t>(row * columns + column);
        ContrastCounts next = list != nullptr ? cells[cell] : ContrastCounts{};
        for (uint32_t index = cell * cell_pixels; index < min((cell + 1) * cell_pixels, size); ++index) {
            const int contrast = mask[index] >> 4U;
            if (contrast == low_contrast) continue;
            const uint32_t place = contrast == high_contrast ? next.high++ : next.medium++;
            if (list != nullptr) list[place] = index;
        }
        if (list == nullptr) cells[cell] = next;
    }
};

}  // namespace hadal
