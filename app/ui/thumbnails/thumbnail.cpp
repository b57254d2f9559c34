#include "app/ui/thumbnails/thumbnail.hpp"

#include <glad/gl.h>

#include <bit>

#include "render/system/task.hpp"

namespace hadal {

void GuiTexture::upload(std::span<const Pixel> pixels, Size size, bool has_alpha) {
    if (!texture_) texture_.emplace(make_texture());
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindTexture(GL_TEXTURE_2D, texture_->name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, has_alpha ? GL_RGBA8 : GL_RGB8, size.width, size.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels.data());
}

ImTextureID GuiTexture::id() const { return std::bit_cast<ImTextureID>(uintptr_t{texture_ ? texture_->name() : 0}); }

void Thumbnail::collect() {
    if (!handle_ || !is_ready(handle_->result)) return;
    try {
        handle_->result.get();
        finished_ = std::move(*pixels_);
        texture_.upload(finished_, size_);
        shown_ = asked_;
        error_.clear();
    } catch (const std::exception& error) {
        error_ = error.what();
    }
    handle_.reset();
    pixels_.reset();
}

ImTextureID Thumbnail::texture(const Scene& scene, Size size) {
    const auto is_here = [&](const std::optional<Scene>& other) {
        return other && other->view == scene.view && other->formula == scene.formula;
    };
    if (!is_here(asked_)) pause();
    ImTextureID picture = latest(scene, size);
    return is_here(shown_) ? picture : ImTextureID{};
}

ImTextureID Thumbnail::latest(const Scene& scene, Size size) {
    collect();
    if (!handle_ && (asked_ != scene || size_ != size)) {
        asked_ = scene;
        size_ = size;
        pixels_ = std::make_shared<std::vector<Pixel>>();
        const auto deliver = [pixels = pixels_](const Band& band) {
            pixels->insert(pixels->end(), band.pixels.begin(), band.pixels.end());
        };
        handle_ = engine_->submit(
            {.scene = scene, .size = size, .priority = priority_, .deliver = deliver, .samples = samples_});
    }
    return shown_ ? texture_.id() : ImTextureID{};
}

void Thumbnail::pause() {
    if (!handle_) return;
    handle_->cancel();
    handle_.reset();
    asked_.reset();
}

void Thumbnail::cancel() {
    constexpr Pixel blank{28, 31, 38, 255};  // as an empty control looks
    pause();
    asked_.reset();
    if (!shown_) return;
    shown_.reset();
    texture_.upload({&blank, 1}, {1, 1});
}

}  // namespace hadal
