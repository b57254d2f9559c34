// A window of places worth seeing, and the journey to the chosen one.
#pragma once

#include <deque>

#include "app/features/feature.hpp"
#include "app/features/thumbnail.hpp"
#include "render/io/gallery.hpp"

namespace hadal {

class Gallery final : public Feature {
public:
    explicit Gallery(const Context& context);

    std::vector<Action> actions() override;
    void advance() override;
    [[nodiscard]] bool in_gesture() const override { return destination_ != nullptr; }
    void interrupt() override { destination_ = nullptr; }
    void draw(const Room& room) override;

private:
    struct Card {
        Card(Engine& engine, const GalleryPlace& shown) : place(&shown), thumbnail(engine) {}
        const GalleryPlace* place;
        Thumbnail thumbnail;
        ImTextureID texture{};
    };

    void close();
    void visit(const GalleryPlace& place);
    void draw_invitation(const Room& room);
    void draw_cards();
    void draw_card(Card& card, ImVec2 size);

    Workspace* workspace_;
    std::deque<Card> cards_;
    bool open_ = false;
    const GalleryPlace* destination_ = nullptr;  // during a flight
};

}  // namespace hadal
