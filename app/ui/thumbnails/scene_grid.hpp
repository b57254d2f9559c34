// Scenes to choose from, as a scrolling grid of cards with pictures. Only the cards in sight cost anything.
#pragma once

#include <deque>

#include "app/ui/thumbnails/thumbnail.hpp"

namespace hadal {

struct SceneCard {
    std::optional<Scene> scene{};  // none while it is being read, or if it cannot be
    std::string title;
    std::string mark{};     // at the right of the title
    std::string detail{};   // under it
    std::string hint{};     // the tooltip
    std::string fault{};    // in place of the picture
    std::string removal{};  // the tooltip of a cross beside the title; without one there is no cross
};

// Cards are counted from 0 as they were added.
class SceneGrid {
public:
    static constexpr float widest = 1320;  // for a dialog that holds one

    struct Click {
        size_t card = 0;
        bool on_cross = false;
    };

    explicit SceneGrid(Engine& engine) : engine_(&engine) {}

    void add(SceneCard card);
    void clear();
    [[nodiscard]] bool empty() const { return cells_.empty(); }
    // Its title is not to change.
    SceneCard& card(size_t number) { return cells_.at(number).card; }
    // When it was last drawn.
    [[nodiscard]] const std::vector<size_t>& in_sight() const { return in_sight_; }

    // A row with a field, which leaves only the cards whose title holds what is typed.
    void draw_filter();
    // Fills the rest of the window.
    std::optional<Click> draw();
    // Drops the renders in progress, for when it is no longer drawn. Finished pictures are kept.
    void cancel();

private:
    struct Cell {
        Cell(Engine& engine, SceneCard shown) : card(std::move(shown)), thumbnail(engine) {}
        SceneCard card;
        Thumbnail thumbnail;
        ImTextureID texture{};
    };

    void list_if_wanted(size_t number);
    std::optional<Click> draw_cells();
    std::optional<Click> draw_cell(size_t number, ImVec2 size);
    void render_pictures(Size size);

    Engine* engine_;
    std::deque<Cell> cells_;
    std::string filter_;
    std::vector<size_t> listed_;  // those that pass the filter
    std::vector<size_t> in_sight_;
    bool relisted_ = false;  // since it was last drawn
};

}  // namespace hadal
