#include "app/features/library/cached_thumbnail.hpp"

#include <fmt/format.h>

#include <cstring>

#include "app/features/library/stored_file.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// The files hold the bare pixels. A cache that fails costs only time, so its faults are not reported.
std::vector<Pixel> read_pixels(const fs::path& path) {
    try {
        const std::string bytes = read_stored(path);
        if (bytes.size() != CachedThumbnail::size.area() * sizeof(Pixel)) return {};
        std::vector<Pixel> pixels(CachedThumbnail::size.area());
        std::memcpy(static_cast<void*>(pixels.data()), bytes.data(), bytes.size());
        return pixels;
    } catch (const InputError&) {
        return {};
    }
}

void write_pixels(const fs::path& path, std::span<const Pixel> pixels) {
    std::string bytes(pixels.size_bytes(), '\0');
    std::memcpy(bytes.data(), pixels.data(), bytes.size());
    try {
        write_stored(path, bytes);
    } catch (const std::runtime_error&) {
        return;
    }
}

}  // namespace

CachedThumbnail::CachedThumbnail(const Context& context, IoQueue& io_queue, Scene scene)
    : io_queue_(&io_queue), scene_(std::move(scene)), rendered_(context.engine) {
    io_queue.post("No thumbnail", [folder = context.folders.cache / "thumbnails", of = scene_, lookup = lookup_] {
        const fs::path path = folder / fmt::format("{:016x}.rgba", std::hash<std::string>()(scene_to_toml(of)));
        return [lookup, found = Lookup{true, path, read_pixels(path)}] { *lookup = found; };
    });
}

ImTextureID CachedThumbnail::texture() {
    if (!lookup_->pixels.empty()) cached_.upload(std::exchange(lookup_->pixels, {}), size);
    if (!lookup_->ended || cached_.id() != ImTextureID{}) return cached_.id();
    ImTextureID id = rendered_.texture(scene_, size);
    if (id != ImTextureID{} && !std::exchange(stored_, true)) {
        io_queue_->post("Thumbnail not kept", [path = lookup_->path, pixels = rendered_.pixels()] {
            write_pixels(path, pixels);
            return IoQueue::Reply();
        });
    }
    return id;
}

}  // namespace hadal
