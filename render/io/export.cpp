#include "render/io/export.hpp"

#include <fmt/core.h>

#include "render/io/text.hpp"

namespace hadal {

struct OutputFormat {
    std::string_view name;
    StartWriter* start;
    Output output = Output::pixels;
    int longest_side = max_side;
    size_t most_pixels = Size{max_side, max_side}.area();
};

namespace {

constexpr int jpeg_side = 65'500;
constexpr size_t bmp_pixels = 1'400'000'000;  // its header counts bytes in 32 bits

const std::array<OutputFormat, 8> formats{{
    {".png", start_png},
    {".jpg", start_jpeg, Output::pixels, jpeg_side},
    {".jpeg", start_jpeg, Output::pixels, jpeg_side},
    {".bmp", start_bmp, Output::pixels, max_side, bmp_pixels},
    {".ppm", start_ppm},
    {".pgm", start_pgm},
    {".npy", start_npy, Output::counts},
    {".toml", start_toml, Output::nothing},
}};

const OutputFormat& format_for(const std::filesystem::path& path, Size size) {
    const OutputFormat& format = named(formats, path.extension().string(), "file ending");
    if (std::max(size.width, size.height) > format.longest_side) {
        throw InputError(fmt::format("a {} file holds at most {} pixels a side", format.name, format.longest_side));
    }
    if (size.area() > format.most_pixels) {
        throw InputError(fmt::format("a {} file holds at most {} pixels", format.name, format.most_pixels));
    }
    return format;
}

}  // namespace

Export::Export(const std::filesystem::path& path, Size size)
    : size_(size), format_(format_for(path, size)), file_(path) {}

Output Export::output() const { return format_.output; }

void Export::write(const Band& band) { writer(band.scene).write(band); }

void Export::finish(const Scene& scene) {
    writer(scene).finish();
    file_.commit();
}

Writer& Export::writer(const Scene& scene) {
    if (!writer_) writer_ = format_.start(file_, size_, scene);
    return *writer_;
}

}  // namespace hadal
