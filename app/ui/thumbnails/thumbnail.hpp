// Small pictures for ImGui. They belong to the GL thread.
#pragma once

#include <imgui.h>

#include <optional>

#include "app/ui/gl_object.hpp"
#include "render/jobs/engine.hpp"

namespace hadal {

class GuiTexture {
public:
    // `pixels` are row by row from the top.
    void upload(std::span<const Pixel> pixels, Size size, bool has_alpha = false);
    // For ImGui::Image and ImDrawList::AddImage; null before the first upload.
    [[nodiscard]] ImTextureID id() const;

private:
    std::optional<GlObject> texture_;
};

// A picture of a scene, which the engine renders behind the view. A frame is drawn when it is ready.
class Thumbnail {
public:
    static constexpr int usual_samples = 4;
    static constexpr int usual_priority = 3;

    explicit Thumbnail(Engine& engine, int samples = usual_samples, int priority = usual_priority)
        : engine_(&engine), samples_(samples), priority_(priority) {}
    Thumbnail(const Thumbnail&) = delete;
    Thumbnail(Thumbnail&&) = delete;
    Thumbnail& operator=(const Thumbnail&) = delete;
    Thumbnail& operator=(Thumbnail&&) = delete;
    ~Thumbnail() { pause(); }

    // The newest finished picture of the scene's view and formula, or null if there is none yet. Cheap to call at every
    // lay-out. A render in progress ends before the next begins, so a Look that changes at every frame still gets
    // pictures.
    ImTextureID texture(const Scene& scene, Size size);
    // The same of any place, for a picture that follows the hand.
    ImTextureID latest(const Scene& scene, Size size);
    // Drops the render in progress.
    void pause();
    // Also drops the picture: a texture that was handed out turns blank.
    void cancel();
    [[nodiscard]] bool busy() const { return handle_ != nullptr; }
    // The scene of the newest finished picture, as it was asked for.
    [[nodiscard]] const std::optional<Scene>& shown() const { return shown_; }
    // Its pixels, row by row from the top.
    [[nodiscard]] const std::vector<Pixel>& pixels() const { return finished_; }
    // Why the last render failed, if it did.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    void collect();

    Engine* engine_;
    int samples_;
    int priority_;
    GuiTexture texture_;
    std::optional<Scene> asked_;
    Size size_;
    std::optional<Scene> shown_;
    std::vector<Pixel> finished_;
    std::string error_;
    std::shared_ptr<JobHandle> handle_;
    std::shared_ptr<std::vector<Pixel>> pixels_;  // the engine's until the handle's result is ready
};

}  // namespace hadal
