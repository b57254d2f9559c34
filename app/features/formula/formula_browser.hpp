// The dialog in which a formula is chosen by its picture: the user's own, and then the library's.
#pragma once

#include "app/features/io_queue.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/thumbnails/scene_grid.hpp"
#include "render/io/own_formulas.hpp"

namespace hadal {

class FormulaBrowser {
public:
    explicit FormulaBrowser(const Context& context);

    void open();
    // Adds the scene's formula to the user's own, and says how that went.
    void save_as(const std::string& name, const Scene& scene);
    void advance() { io_queue_.deliver(); }
    void finish() { io_queue_.finish(); }
    // Returns the scene of the formula that was clicked.
    std::optional<Scene> draw(const FreeArea& area);

private:
    void read_list();
    void show_list(OwnFormulas list);
    void remove(const OwnFormula& own);

    Workspace* workspace_;
    std::filesystem::path folder_;
    Dialog dialog_;
    SceneGrid grid_;   // empty until it is first opened, so that starting does not wait for the library to be read
    OwnFormulas own_;  // the grid's first cards
    IoQueue io_queue_;
};

}  // namespace hadal
