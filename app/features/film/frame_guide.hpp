// The part of the window that a film shows, and what the film lays over it.
#pragma once

#include "app/features/feature.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"
#include "app/video/captions.hpp"
#include "render/film/film_path.hpp"

namespace hadal {

// It has the window's middle, so a place keeps every digit of its centre, and only the zoom differs between the two.
class FrameGuide {
public:
    explicit FrameGuide(const Context& context) : workspace_(&context.workspace), other_take_(context.engine, 1, 1) {}

    // Makes it as large as the area allows, or without one the window. What it held before, it still holds.
    void fit(const std::optional<FreeArea>& area);

    // The live engine draws one scene, so the lesser of a cross-fade comes as a small picture.
    void draw(const std::vector<Caption>& captions, const WeightedScene* faded);

private:
    struct ShownCaption {
        CaptionImage image;
        GuiTexture texture;
    };

    Workspace* workspace_;
    Size size_;
    Thumbnail other_take_;
    ShownCaption title_;
    ShownCaption counter_;
};

}  // namespace hadal
