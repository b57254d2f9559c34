// A film's titles and depth counter, in the interface's font.
#pragma once

#include <span>

#include "render/color/pixel.hpp"
#include "render/film/film.hpp"

namespace hadal {

struct Caption {
    enum class Kind : uint8_t { title, counter };

    Kind kind = Kind::title;
    std::string text;  // UTF-8; it may have several lines
    double opacity = 1;
};

// At most one of each kind. `view` is the one that the film has at that time.
std::vector<Caption> captions_at(const Film& film, double time, const View& view);

// Throws InputError if the font lacks one of them.
void require_letters(const std::string& text);

// White letters on a soft shadow, at their place in a frame.
struct CaptionImage {
    std::string text;
    Size frame;
    int left = 0;
    int top = 0;
    Size size;
    std::vector<Pixel> pixels;  // with straight alpha

    // Draws it anew, and returns true, unless it has that text for such a frame.
    bool update(const Caption& caption, Size frame_size);
    void lay_over(std::span<Pixel> picture, double opacity) const;
};

}  // namespace hadal
