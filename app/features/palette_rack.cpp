#include "app/features/palette_rack.hpp"

#include <fmt/core.h>

#include <random>

#include "app/features/neighbour.hpp"
#include "render/color/gradient_edit.hpp"
#include "render/io/own_palettes.hpp"

namespace hadal {
namespace {

void report(Workspace& workspace, Tone tone, const std::string& words) {
    fmt::print(stderr, "{}\n", words);
    workspace.tell({tone, words});
}

}  // namespace

PaletteRack::PaletteRack(const Context& context)
    : workspace_(&context.workspace), folder_(palette_folder(context.folders.data)) {
    PaletteShelf shelf = read_palette_shelf(folder_);
    palettes_ = std::move(shelf.palettes);
    for (const std::string& fault : shelf.faults) report(*workspace_, Tone::failure, "Palette left out: " + fault);
}

std::vector<Action> PaletteRack::actions() {
    return {
        {.menu = Menu::look,
         .title = "Next palette",
         .shortcuts = {{'P'}},
         .run = [this] { step(1); },
         .starts_group = true},
        {.menu = Menu::look,
         .title = "Previous palette",
         .shortcuts = {{'P', false, true}},
         .run = [this] { step(-1); }},
        {.menu = Menu::look,
         .title = "New random palette",
         .shortcuts = {{'N'}},
         .run = [this] { choose_random(); },
         .hint = "From dark to light and back, through hues that go together"},
    };
}

void PaletteRack::choose(const Palette& palette) {
    workspace_->edit([&](Scene& scene) { scene.look.palette = palette; });
}

void PaletteRack::choose_random() { choose(random_palette(std::random_device()())); }

void PaletteRack::step(int by) { choose(neighbour(palettes_, workspace_->scene().look.palette.name, by)); }

void PaletteRack::save_as(const std::string& name) {
    Palette palette = workspace_->scene().look.palette;
    palette.name = name;
    try {
        palettes_.push_back(save_own_palette(folder_, palette));
    } catch (const std::runtime_error& error) {
        report(*workspace_, Tone::failure, std::string("The palette was not saved: ") + error.what());
        return;
    }
    choose(palettes_.back());
    report(*workspace_, Tone::success, fmt::format("The palette '{}' is now in the list", palettes_.back().name));
}

}  // namespace hadal
