#include "app/video/captions.hpp"

#include <fmt/format.h>
#include <stb_truetype.h>

#include <filesystem>

#include "embedded/inter_semibold.hpp"
#include "render/film/pace.hpp"
#include "render/io/lines.hpp"
#include "render/math/powers_of_ten.hpp"

namespace hadal {
namespace {

constexpr double least_title_seconds = 3.5;
constexpr double title_fade_seconds = 0.6;

const stbtt_fontinfo& caption_font() {
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo info{};
        stbtt_InitFont(
            &info, static_cast<const unsigned char*>(static_cast<const void*>(embedded::inter_semibold().data())), 0);
        return info;
    }();
    return font;
}

std::u32string letters_of(std::string_view text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).u32string();
}

// In the font's units.
struct TextLine {
    std::vector<std::pair<int, float>> glyphs;  // each with its place
    float width = 0;

    // `tabular` gives all digits one width, so that a number stands still while it counts.
    TextLine(std::string_view text, bool tabular) {
        const stbtt_fontinfo& font = caption_font();
        const auto advance_of = [&](char32_t letter) {
            int advance = 0;
            stbtt_GetCodepointHMetrics(&font, static_cast<int>(letter), &advance, nullptr);
            return static_cast<float>(advance);
        };
        for (const char32_t letter : letters_of(text)) {
            const int glyph = stbtt_FindGlyphIndex(&font, static_cast<int>(letter));
            if (!tabular && !glyphs.empty())
                width += static_cast<float>(stbtt_GetGlyphKernAdvance(&font, glyphs.back().first, glyph));
            const bool is_raised = std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹").find(letter) != std::u32string_view::npos;
            const bool is_digit = tabular && (is_raised || (letter >= '0' && letter <= '9'));
            const float cell = advance_of(is_digit ? (is_raised ? U'⁰' : U'0') : letter);
            glyphs.emplace_back(glyph, width + (cell - advance_of(letter)) / 2);
            width += cell;
        }
    }
};

// From 0 to 1.
struct Coverage {
    Size size;
    std::vector<float> values = std::vector<float>(size.area());

    float& at(int x, int y) { return values[static_cast<size_t>(y) * size.width + x]; }

    void draw_glyph(int glyph, float scale, float x, int baseline) {
        Size own;
        int left = 0;
        int top = 0;
        const std::unique_ptr<unsigned char, void (*)(unsigned char*)> bitmap(
            stbtt_GetGlyphBitmapSubpixel(&caption_font(), scale, scale, x - std::floor(x), 0, glyph, &own.width,
                                         &own.height, &left, &top),
            [](unsigned char* memory) { stbtt_FreeBitmap(memory, nullptr); });
        const std::span<const unsigned char> levels(bitmap.get(), bitmap ? own.area() : 0);
        for (int i = 0; i < std::ssize(levels); ++i) {
            const int column = static_cast<int>(x) + left + i % own.width;
            const int row = baseline + top + i / own.width;
            if (column < 0 || column >= size.width || row < 0 || row >= size.height) continue;
            at(column, row) = std::min(at(column, row) + static_cast<float>(levels[i]) / 255, 1.0F);
        }
    }

    // The mean along each row within `reach`, transposed. So twice is a box blur.
    Coverage blurred(int reach) {
        Coverage result{{size.height, size.width}};
        for (int y = 0; y < size.height; ++y) {
            float sum = 0;
            for (int x = -reach; x < size.width; ++x) {
                sum += (x + reach < size.width ? at(x + reach, y) : 0) - (x > reach ? at(x - reach - 1, y) : 0);
                if (x >= 0) result.at(y, x) = sum / static_cast<float>(2 * reach + 1);
            }
        }
        return result;
    }
};

std::vector<Pixel> with_shadow(Coverage letters, int reach) {
    const Coverage shadow = letters.blurred(reach).blurred(reach).blurred(reach).blurred(reach);
    std::vector<Pixel> pixels(letters.values.size());
    for (size_t i = 0; i < pixels.size(); ++i) {
        const float alpha = std::lerp(0.8F * std::clamp(3 * shadow.values[i], 0.0F, 1.0F), 1.0F, letters.values[i]);
        const auto level = static_cast<uint8_t>(alpha > 0 ? std::lround(255 * letters.values[i] / alpha) : 0);
        pixels[i] = {level, level, level, static_cast<uint8_t>(std::lround(255 * alpha))};
    }
    return pixels;
}

// A title shows for its keyframe's hold, and at least long enough to be read, but not into the next one.
std::optional<Caption> title_at(const Film& film, double time) {
    const std::vector<double> times = arrivals(film);
    double next_start = times.back();
    for (size_t k = film.keyframes.size(); k-- > 0;) {
        const Keyframe& key = film.keyframes[k];
        if (key.title.empty()) continue;
        const double seconds = std::max(key.hold, least_title_seconds);
        const double wanted = times[k] - (seconds - key.hold) / 2;
        const double earliest = k == 0 ? 0 : std::min((times[k - 1] + times[k]) / 2, wanted);
        const double start = std::max({std::min(wanted, next_start - seconds), earliest, 0.0});
        const double end = std::min(start + seconds, next_start);
        if (time >= start) {
            const double opacity = smooth_step(std::min(time - start, end - time) / title_fade_seconds);
            return opacity > 0 ? std::optional(Caption{Caption::Kind::title, key.title, opacity}) : std::nullopt;
        }
        next_start = start;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Caption> captions_at(const Film& film, double time, const View& view) {
    std::vector<Caption> captions;
    if (const std::optional<Caption> title = title_at(film, time)) captions.push_back(*title);
    if (film.depth_counter) captions.push_back({Caption::Kind::counter, power_of_ten(view.zoom)});
    return captions;
}

void require_letters(const std::string& text) {
    for (const char32_t letter : letters_of(replaced(text, "\n", ""))) {
        if (stbtt_FindGlyphIndex(&caption_font(), static_cast<int>(letter)) == 0)
            throw InputError(fmt::format("the titles' font has no letter U+{:04X}", static_cast<uint32_t>(letter)));
    }
}

bool CaptionImage::update(const Caption& caption, Size frame_size) {
    if (caption.text == text && frame_size == frame) return false;
    text = caption.text;
    frame = frame_size;
    const bool is_title = caption.kind == Caption::Kind::title;
    std::vector<TextLine> lines;
    float widest = 1;
    for (const std::string_view line : words_of(text, "\n"))
        widest = std::max(widest, lines.emplace_back(line, !is_title).width);

    // Long or many lines shrink to fit.
    const auto shorter = static_cast<float>(std::min(frame.width, frame.height));
    const float unit = stbtt_ScaleForPixelHeight(&caption_font(), 1);
    const float height =
        std::min({shorter * (is_title ? 0.075F : 0.05F), 0.88F * static_cast<float>(frame.width) / (widest * unit),
                  0.6F * static_cast<float>(frame.height) / static_cast<float>(lines.size())});
    const int reach = std::max(static_cast<int>(height / 9), 1);
    const int margin = 2 * reach + 2;
    const auto line_rows = static_cast<int>(std::ceil(height));
    size = {static_cast<int>(widest * unit * height) + 2 * margin,
            line_rows * static_cast<int>(lines.size()) + 2 * margin};
    Coverage letters{size};
    for (int baseline = margin + line_rows * 4 / 5; const TextLine& line : lines) {
        for (const auto& [glyph, x] : line.glyphs)
            letters.draw_glyph(glyph, unit * height,
                               static_cast<float>(margin) + (x + (widest - line.width) / 2) * unit * height, baseline);
        baseline += line_rows;
    }
    pixels = with_shadow(std::move(letters), reach);
    const auto inset = static_cast<int>(shorter * 0.035F);
    left = is_title ? (frame.width - size.width) / 2 : inset;
    top = is_title ? frame.height - 3 * inset - size.height : inset;
    return true;
}

void CaptionImage::lay_over(std::span<Pixel> picture, double opacity) const {
    for (int y = std::max(-top, 0); y < std::min(size.height, frame.height - top); ++y) {
        for (int x = std::max(-left, 0); x < std::min(size.width, frame.width - left); ++x) {
            const Pixel over = pixels[static_cast<size_t>(y) * size.width + x];
            Pixel& under = picture[static_cast<size_t>(top + y) * frame.width + left + x];
            const auto weight = static_cast<int>(opacity * over.alpha);
            for (uint8_t* level : {&under.red, &under.green, &under.blue})
                *level = static_cast<uint8_t>((*level * (255 - weight) + over.red * weight + 127) / 255);
        }
    }
}

}  // namespace hadal
