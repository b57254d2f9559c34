// PNG, sRGB in 8 or 16 bits, with the scene in an iTXt chunk. libpng compresses on one thread, many times slower than a
// GPU renders. So strips of rows are deflated side by side, each to a byte's end, and joined into one zlib stream.
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <deque>
#include <thread>

#include "render/color/srgb.hpp"
#include "render/io/image/image_text.hpp"
#include "render/io/image/writer.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/system/task.hpp"

namespace hadal {
namespace {

using namespace std::string_view_literals;

// A strip cannot refer back to the one before, which at this size costs about 1%.
constexpr size_t strip_bytes = size_t{256} << 10;
constexpr unsigned most_png_threads = 16;

std::string big_endian(uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

// `body` is the four letters of the type, then the data.
std::string chunk(std::string_view body) {
    return big_endian(body.size() - 4).append(body).append(big_endian(crc32_z(0, bytes_of(body), body.size())));
}

std::array<uint8_t, 3> bytes_of(Pixel pixel) { return {pixel.red, pixel.green, pixel.blue}; }

std::array<uint8_t, 6> bytes_of(const LinearRgb& shade) {
    std::array<uint8_t, 6> bytes{};
    size_t at = 0;
    for (const float light : {shade.red, shade.green, shade.blue}) {
        const long level = std::lround(65535 * linear_to_srgb(std::clamp(light, 0.0F, 1.0F)));
        bytes[at++] = static_cast<uint8_t>(level >> 8);
        bytes[at++] = static_cast<uint8_t>(level);
    }
    return bytes;
}

template <class Sample>
using SampleBytes = decltype(bytes_of(Sample()));

// Whole rows under the filter Sub, which on dithered pictures does as well as choosing one for each row.
template <class Sample>
std::vector<uint8_t> filtered(std::span<const Sample> samples, size_t width) {
    constexpr uint8_t sub = 1;
    std::vector<uint8_t> rows(samples.size() * sizeof(SampleBytes<Sample>) + samples.size() / width);
    uint8_t* out = rows.data();
    for (size_t first = 0; first < samples.size(); first += width) {
        *out++ = sub;
        SampleBytes<Sample> left{};
        for (const Sample& sample : samples.subspan(first, width)) {
            const SampleBytes<Sample> here = bytes_of(sample);
            for (size_t i = 0; i < here.size(); ++i) *out++ = here[i] - left[i];
            left = here;
        }
    }
    return rows;
}

struct Packed {
    std::string chunk;
    size_t length = 0;  // of the filtered rows
    uLong adler = 0;    // their checksum
};

Packed deflated(std::span<const uint8_t> rows) {
    constexpr int level = 3;
    constexpr int memory_level = 8;     // zlib's default
    constexpr size_t flush_bytes = 16;  // more than a flush adds to deflateBound
    z_stream stream{};
    // A negative size of window leaves out the stream's header and checksum.
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
    stream.next_in = rows.data();
    stream.avail_in = rows.size();
    stream.avail_out = deflateBound(&stream, rows.size()) + flush_bytes;
    std::vector<char> body{'I', 'D', 'A', 'T'};
    body.resize(4 + size_t{stream.avail_out});
    stream.next_out = reinterpret_cast<Bytef*>(&body[4]);
    if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0) throw std::logic_error("deflate failed");
    return {chunk({body.data(), body.size() - stream.avail_out}), rows.size(), adler32_z(1, rows.data(), rows.size())};
}

// `Member` picks what it writes of a band: its pixels at 8 bits, or its light at 16.
template <class Sample, std::span<const Sample> Band::* Member>
class PngWriter final : public Writer {
public:
    PngWriter(OutputFile& file, Size size, const Scene& scene) : file_(file), width_(size.width) {
        constexpr char depth = sizeof(SampleBytes<Sample>) / 3 * 8;
        file.write("\x89PNG\r\n\x1a\n");
        // RGB, then deflate, the usual filters and no interlacing.
        file.write(chunk(("IHDR" + big_endian(size.width) + big_endian(size.height) + depth).append("\2\0\0\0"sv)));
        file.write(chunk("sRGB\0"sv));  // perceptual intent
        file.write(chunk("pHYs" + big_endian(pixels_per_metre) + big_endian(pixels_per_metre) + '\1'));  // 1: metres
        // The keyword's end; not compressed, in two bytes; no language and no translation.
        file.write(chunk(std::string("iTXt").append(own_text_key).append(5, '\0').append(scene_to_toml(scene))));
        file.write(chunk("IDAT\x78\x5e"));  // zlib's header: a window of 32 KiB, a fast level
    }

    void write(const Band& band) override {
        const size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, most_png_threads);
        const size_t step = width_ * std::max<size_t>(strip_bytes / (width_ * sizeof(SampleBytes<Sample>)), 1);
        std::deque<Task<Packed>> strips;
        for (std::span<const Sample> rest = band.*Member; !rest.empty() || !strips.empty();) {
            if (rest.empty() || strips.size() == threads) {
                append(strips.front().get());
                strips.pop_front();
            } else {
                const std::span<const Sample> rows = rest.first(std::min(step, rest.size()));
                rest = rest.subspan(rows.size());
                strips.emplace_back([=, this](const std::stop_token&) { return deflated(filtered(rows, width_)); });
            }
        }
    }

    void finish() override {
        file_.write(chunk(std::string("IDAT\3\0"sv) + big_endian(adler_)));  // an empty last block, and the checksum
        file_.write(chunk("IEND"));
    }

private:
    void append(const Packed& strip) {
        file_.write(strip.chunk);
        adler_ = adler32_combine(adler_, strip.adler, static_cast<z_off_t>(strip.length));
    }

    OutputFile& file_;
    size_t width_;
    uLong adler_ = 1;  // of all the rows so far
};

}  // namespace

std::unique_ptr<Writer> start_png(OutputFile& file, Size size, const Scene& scene) {
    return std::make_unique<PngWriter<Pixel, &Band::pixels>>(file, size, scene);
}

std::unique_ptr<Writer> start_png16(OutputFile& file, Size size, const Scene& scene) {
    return std::make_unique<PngWriter<LinearRgb, &Band::light>>(file, size, scene);
}

}  // namespace hadal
