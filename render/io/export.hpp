#pragma once

#include "render/io/writer.hpp"

namespace hadal {

struct OutputFormat;

// A render on its way into a file, in the format that the name's ending picks. One thread uses it at a time.
class Export {
public:
    // Throws InputError if the ending is unknown, the format cannot hold `size`, or the file cannot be written.
    Export(const std::filesystem::path& path, Size size);

    // What the format needs from the engine.
    [[nodiscard]] Output output() const;
    void write(const Band& band);
    // Gives the file its name. Until then, destroying the Export leaves nothing behind.
    void finish(const Scene& scene);

private:
    Writer& writer(const Scene& scene);

    Size size_;
    const OutputFormat& format_;
    OutputFile file_;
    std::unique_ptr<Writer> writer_;  // started by the first band, which brings the automatic values
};

}  // namespace hadal
