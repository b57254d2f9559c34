// PNG, sRGB in 8 or 16 bits, with the scene in an iTXt chunk. libpng's error handler must not return, so ours throw.
#include <png.h>

#include <algorithm>

#include "render/color/srgb.hpp"
#include "render/io/image_text.hpp"
#include "render/io/scene_file.hpp"
#include "render/io/text.hpp"
#include "render/io/writer.hpp"
#include "render/math/error.hpp"

namespace hadal {
namespace {

constexpr std::string_view scene_keyword = "Hadal";

void ignore_warning(png_structp /*png*/, png_const_charp /*message*/) {}

struct PngState {
    png_structp png = nullptr;
    png_infop info = nullptr;
};

void end_writing(PngState* state) { png_destroy_write_struct(&state->png, &state->info); }
void end_reading(PngState* state) { png_destroy_read_struct(&state->png, &state->info, nullptr); }
using PngOwner = std::unique_ptr<PngState, void (*)(PngState*)>;

void attach_info(PngState& state) {
    state.info = png_create_info_struct(state.png);
    if (state.info == nullptr) throw std::bad_alloc();
}

class PngWriter final : public Writer {
public:
    PngWriter(OutputFile& file, Size size, const Scene& scene, int depth)
        : deep_row_(depth == 16 ? 6UL * size.width : 0) {
        state_.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore_warning);
        attach_info(state_);
        const auto [png, info] = state_;
        png_set_write_fn(png, &file, put, [](png_structp) {});
        png_set_IHDR(png, info, size.width, size.height, depth, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
        png_set_compression_level(png, 3);

        std::string keyword(scene_keyword);
        std::string text = scene_to_toml(scene);
        png_text chunk{};
        chunk.compression = PNG_ITXT_COMPRESSION_NONE;
        chunk.key = keyword.data();
        chunk.text = text.data();
        png_set_text(png, info, &chunk, 1);
        png_write_info(png, info);
        if (depth == 8) png_set_filler(png, 0, PNG_FILLER_AFTER);  // drops the alpha
    }

    void write(const Band& band) override {
        for (int index = 0; index < band.rows; ++index) {
            png_write_row(state_.png, deep_row_.empty() ? &row_of(band, index).front().red : deep_row(band, index));
        }
    }

    void finish() override { png_write_end(state_.png, nullptr); }

private:
    const png_byte* deep_row(const Band& band, int index) {
        size_t at = 0;
        for (const Shade& shade : row_of(band, band.light, index)) {
            for (const float light : {shade.red, shade.green, shade.blue}) {
                const long level = std::lround(65535 * linear_to_srgb(std::clamp(light, 0.0F, 1.0F)));
                deep_row_[at++] = static_cast<png_byte>(level >> 8);
                deep_row_[at++] = static_cast<png_byte>(level);
            }
        }
        return deep_row_.data();
    }

    static void fail(png_structp /*png*/, png_const_charp message) {
        throw std::runtime_error(std::string("cannot write the PNG: ") + message);
    }
    static void put(png_structp png, png_bytep data, size_t count) {
        static_cast<OutputFile*>(png_get_io_ptr(png))->write(std::as_bytes(std::span(data, count)));
    }

    std::vector<png_byte> deep_row_;  // empty at 8 bits
    PngState state_;
    PngOwner owner_{&state_, end_writing};
};

void refuse_png(png_structp /*png*/, png_const_charp message) {
    throw InputError(std::string("damaged PNG: ") + message);
}

void take_bytes(png_structp png, png_bytep data, size_t count) {
    auto* file = static_cast<std::FILE*>(png_get_io_ptr(png));
    if (std::fread(data, 1, count, file) != count) refuse_png(png, "the file is cut short");
}

}  // namespace

std::unique_ptr<Writer> start_png(OutputFile& file, Size size, const Scene& scene) {
    return std::make_unique<PngWriter>(file, size, scene, 8);
}

std::unique_ptr<Writer> start_png16(OutputFile& file, Size size, const Scene& scene) {
    return std::make_unique<PngWriter>(file, size, scene, 16);
}

std::string scene_text_in_png(std::FILE* file) {
    PngState state{png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, refuse_png, ignore_warning)};
    const PngOwner owner(&state, end_reading);
    attach_info(state);
    const auto [png, info] = state;
    png_set_read_fn(png, file, take_bytes);
    png_set_chunk_malloc_max(png, max_text_size);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);

    // Reading every row finds damage, and reaches text that an image editor has moved behind the pixels.
    const size_t rows = size_t{png_get_image_height(png, info)} * png_set_interlace_handling(png);
    for (size_t row = 0; row < rows; ++row) png_read_row(png, nullptr, nullptr);
    png_read_end(png, info);

    png_textp chunks = nullptr;
    const int count = png_get_text(png, info, &chunks, nullptr);
    std::string comment;
    for (const png_text& chunk : std::span(chunks, count)) {
        if (chunk.key == scene_keyword) return chunk.text;
        if (same_name(chunk.key, "Comment") && is_parameter_comment(chunk.text)) comment = chunk.text;
    }
    if (comment.empty()) refuse_bare_image("PNG");
    return comment;
}

}  // namespace hadal
