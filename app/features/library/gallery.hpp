// A window of places worth seeing, and the flight to the chosen one.
#pragma once

#include "app/features/feature.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/thumbnails/scene_grid.hpp"
#include "app/workspace/scene_flight.hpp"
#include "render/io/scene/gallery.hpp"

namespace hadal {

class Gallery final : public Feature {
public:
    explicit Gallery(const Context& context);

    std::vector<Action> actions() override;
    void advance() override;
    [[nodiscard]] bool in_gesture() const override { return flight_.under_way(); }
    void interrupt() override { flight_.give_up(); }
    void draw(const FreeArea& area) override;

private:
    void open();
    void visit(const GalleryPlace& place);
    void draw_invitation(const FreeArea& area);

    Workspace* workspace_;
    SceneGrid grid_;
    Dialog dialog_;
    bool seen_ = false;  // until then a button invites to it
    SceneFlight flight_;
    const GalleryPlace* destination_ = nullptr;  // of the last flight
};

}  // namespace hadal
