// A list of the gradients in one file. A click tries one on the picture.
#pragma once

#include "app/features/feature.hpp"

namespace hadal {

class GradientChooser {
public:
    // The first is taken to be in use. Fewer than two leave nothing to choose, so the list closes.
    void offer(std::string source, std::vector<Palette> palettes);
    void close() { palettes_.clear(); }
    [[nodiscard]] bool showing() const { return palettes_.size() > 1; }

    // Returns the palette that was clicked.
    std::optional<Palette> draw(const Room& room);

private:
    bool draw_row(size_t index);

    std::string source_;
    std::vector<Palette> palettes_;
    size_t chosen_ = 0;
};

}  // namespace hadal
