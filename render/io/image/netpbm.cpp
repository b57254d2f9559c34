// Binary PPM and PGM, 8 bits a sample.
#include <fmt/format.h>

#include "render/io/image/writer.hpp"

namespace hadal {
namespace {

// Rec. 601, as in JPEG.
uint8_t luma(Pixel pixel) {
    return static_cast<uint8_t>((299 * pixel.red + 587 * pixel.green + 114 * pixel.blue + 500) / 1000);
}

class NetpbmWriter final : public Writer {
public:
    NetpbmWriter(OutputFile& file, Size size, bool grey) : file_(file), grey_(grey) {
        file.write(fmt::format("{}\n{} {}\n255\n", grey ? "P5" : "P6", size.width, size.height));
    }

    void write(const Band& band) override {
        samples_.resize(band.pixels.size() * (grey_ ? 1 : 3));
        size_t at = 0;
        for (const Pixel pixel : band.pixels) {
            if (grey_) {
                samples_[at++] = luma(pixel);
            } else {
                for (const uint8_t level : {pixel.red, pixel.green, pixel.blue}) samples_[at++] = level;
            }
        }
        file_.write(std::as_bytes(std::span(samples_)));
    }

private:
    OutputFile& file_;
    bool grey_;
    std::vector<uint8_t> samples_;
};

}  // namespace

std::unique_ptr<Writer> start_ppm(OutputFile& file, Size size, const Scene& /*scene*/) {
    return std::make_unique<NetpbmWriter>(file, size, false);
}

std::unique_ptr<Writer> start_pgm(OutputFile& file, Size size, const Scene& /*scene*/) {
    return std::make_unique<NetpbmWriter>(file, size, true);
}

}  // namespace hadal
