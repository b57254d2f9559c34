// Small pictures of the present view in other Looks. They wait until the view rests, so that they take nothing from it.
#pragma once

#include <deque>

#include "app/features/feature.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"

namespace hadal {

class ViewPreviews {
public:
    explicit ViewPreviews(const Context& context)
        : workspace_(&context.workspace), engine_(&context.engine), status_(&context.status) {}

    // As a Feature's.
    void advance();
    [[nodiscard]] double still_for() const;

    // The picture kept in `slot`, or null until there is one of this place. An automatic range is the view's.
    ImTextureID texture(size_t slot, const Look& look, Size size);

private:
    Workspace* workspace_;
    Engine* engine_;
    const Status* status_;
    std::deque<Thumbnail> thumbnails_;
    Scene place_;                  // the workspace's scene without its Look
    double arrived_ = 0;           // when it became that, in seconds
    std::optional<Scene> rested_;  // the same with its automatic values, once it has rested
};

}  // namespace hadal
