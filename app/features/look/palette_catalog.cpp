#include "app/features/look/palette_catalog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "app/features/library/stored_file.hpp"
#include "app/features/look/neighbour.hpp"
#include "render/color/gradient_edit.hpp"
#include "render/io/files.hpp"
#include "render/io/own_palettes.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// The list puts a number after a name that two files have, so a file with the very name comes first.
fs::path file_of(const fs::path& folder, const Palette& palette) {
    fs::path found;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!same_name(entry.path().extension().string(), ".toml")) continue;
        try {
            Palette held = open_palette(entry.path());
            if (held == palette) return entry.path();
            const bool numbered = palette.name.starts_with(held.name + " ");
            held.name = palette.name;
            if (numbered && held == palette) found = entry.path();
        } catch (const InputError&) {
            continue;
        }
    }
    if (found.empty()) throw InputError(fmt::format("no file in {} holds it any longer", folder.string()));
    return found;
}

}  // namespace

PaletteCatalog::PaletteCatalog(const Context& context, LookEditor& editor)
    : workspace_(&context.workspace),
      editor_(&editor),
      folder_(palette_folder(context.folders.data)),
      io_queue_(context) {
    PaletteLibrary library = read_palette_library(folder_);
    palettes_ = std::move(library.palettes);
    for (const std::string& fault : library.faults) report(*workspace_, {Tone::failure, "Palette left out: " + fault});
}

std::vector<Action> PaletteCatalog::actions() {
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

void PaletteCatalog::choose_random() { choose(random_palette(std::random_device()())); }

void PaletteCatalog::step(int by) { choose(neighbour(palettes_, editor_->gradient().palette.name, by)); }

bool PaletteCatalog::is_own(const Palette& palette) const {
    return std::find(palettes_.begin() + std::ssize(builtin_palettes()), palettes_.end(), palette) != palettes_.end();
}

void PaletteCatalog::save_as(const std::string& name) {
    io_queue_.post("The palette was not saved", [this, name, shown = editor_->gradient().palette] {
        Palette named = shown;
        named.name = name;
        return [this, shown, saved = save_own_palette(folder_, named)] {
            palettes_.push_back(saved);
            ++revision_;
            if (editor_->gradient().palette == shown) choose(saved);
            report(*workspace_, {Tone::success, fmt::format("The palette '{}' is now in the list", saved.name)});
        };
    });
}

void PaletteCatalog::remove_chosen() {
    io_queue_.post("The palette was not removed", [this, palette = editor_->gradient().palette] {
        return [this, palette, kept = discard_stored(file_of(folder_, palette))] {
            palettes_.erase(std::remove(palettes_.begin() + std::ssize(builtin_palettes()), palettes_.end(), palette),
                            palettes_.end());
            ++revision_;
            report(*workspace_,
                   {Tone::success, fmt::format("Moved the palette '{}' to {}", palette.name, kept.string())});
        };
    });
}

}  // namespace hadal
