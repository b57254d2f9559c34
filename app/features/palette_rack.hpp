// The palettes to choose from: the built-in ones and the user's own.
#pragma once

#include "app/features/feature.hpp"

namespace hadal {

class PaletteRack final : public Feature {
public:
    explicit PaletteRack(const Context& context);

    std::vector<Action> actions() override;

    // The list only grows.
    [[nodiscard]] const std::vector<Palette>& palettes() const { return palettes_; }
    void choose(const Palette& palette);
    void choose_random();
    // Saves the scene's palette as one of the user's own, and says how that went.
    void save_as(const std::string& name);

private:
    void step(int by);

    Workspace* workspace_;
    std::filesystem::path folder_;
    std::vector<Palette> palettes_;
};

}  // namespace hadal
