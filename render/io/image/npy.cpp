// Smooth counts in NumPy's format 1.0.
#include <fmt/format.h>

#include <bit>

#include "render/io/image/writer.hpp"

namespace hadal {
namespace {

static_assert(std::endian::native == std::endian::little, "the counts are written as they lie in memory");

class NpyWriter final : public Writer {
public:
    NpyWriter(OutputFile& file, Size size) : file_(file) {
        // The magic string, the version, and the length of the rest: 118 bytes, so that the data starts at 128.
        file.write(std::string_view("\x93NUMPY\x01\x00\x76\x00", 10));
        const std::string header =
            fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, {}), }}", size.height, size.width);
        file.write(fmt::format("{:117}\n", header));
    }

    void write(const Band& band) override { file_.write(std::as_bytes(band.counts)); }

private:
    OutputFile& file_;
};

}  // namespace

std::unique_ptr<Writer> start_npy(OutputFile& file, Size size, const Scene& /*scene*/) {
    return std::make_unique<NpyWriter>(file, size);
}

}  // namespace hadal
