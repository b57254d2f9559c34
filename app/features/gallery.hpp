// A window of places worth seeing, and the journey to the chosen one.
#pragma once

#include <deque>

#include "app/features/dialog.hpp"
#include "app/features/journey.hpp"
#include "app/features/thumbnail.hpp"
#include "render/io/gallery.hpp"

namespace hadal {

class Gallery final : public Feature {
public:
    explicit Gallery(const Context& context);

    std::vector<Action> actions() override;
    void advance() override;
    [[nodiscard]] bool in_gesture() const override { return journey_.under_way(); }
    void interrupt() override { journey_.give_up(); }
    void draw(const Room& room) override;

private:
    struct Card {
        Card(Engine& engine, const GalleryPlace& shown) : place(&shown), thumbnail(engine) {}
        const GalleryPlace* place;
        Thumbnail thumbnail;
        ImTextureID texture{};
    };

    void open();
    void visit(const GalleryPlace& place);
    void draw_invitation(const Room& room);
    void draw_cards();
    void draw_place(Card& card, ImVec2 size);

    Workspace* workspace_;
    std::deque<Card> cards_;
    Dialog dialog_;
    bool seen_ = false;  // until then a button invites to it
    Journey journey_;
    const GalleryPlace* destination_ = nullptr;  // of the last journey
};

}  // namespace hadal
