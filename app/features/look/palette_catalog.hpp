// The palettes to choose from: the built-in ones and the user's own.
#pragma once

#include "app/features/io_queue.hpp"
#include "app/features/look/look_editor.hpp"

namespace hadal {

class PaletteCatalog final : public Feature {
public:
    PaletteCatalog(const Context& context, LookEditor& editor);

    std::vector<Action> actions() override;
    void advance() override { io_queue_.deliver(); }
    void finish() override { io_queue_.finish(); }

    [[nodiscard]] const std::vector<Palette>& palettes() const { return palettes_; }
    // Goes up whenever they change.
    [[nodiscard]] int revision() const { return revision_; }
    [[nodiscard]] bool is_own(const Palette& palette) const;
    void choose(const Palette& palette) { editor_->choose_palette(palette); }
    void choose_random();
    // Saves the editor's palette as one of the user's own, and says how that went.
    void save_as(const std::string& name);
    // Likewise takes it out of the list. The scene keeps it.
    void remove_chosen();

private:
    void step(int by);

    Workspace* workspace_;
    LookEditor* editor_;
    std::filesystem::path folder_;
    std::vector<Palette> palettes_;
    int revision_ = 1;
    IoQueue io_queue_;
};

}  // namespace hadal
