#include "app/features/look/named_looks.hpp"

#include <fmt/format.h>

#include "app/features/library/stored_file.hpp"
#include "app/features/look/neighbour.hpp"
#include "render/io/scene/looks.hpp"

namespace hadal {

NamedLooks::NamedLooks(const Context& context)
    : workspace_(&context.workspace),
      folder_(look_folder(context.folders.data)),
      library_(read_look_library(folder_)),
      previews_(context),
      io_queue_(context) {
    for (const std::string& fault : library_.faults) report(*workspace_, {Tone::failure, "Look left out: " + fault});
}

std::vector<Action> NamedLooks::actions() {
    return {
        {.menu = Menu::look, .title = "Next Look", .shortcuts = {{'L'}}, .run = [this] { step(1); }},
        {.menu = Menu::look, .title = "Previous Look", .shortcuts = {{'L', false, true}}, .run = [this] { step(-1); }},
    };
}

void NamedLooks::advance() {
    previews_.advance();
    io_queue_.deliver();
}

void NamedLooks::choose(const Look& look) {
    workspace_->edit([&](Scene& scene) { scene.look = restyled(scene.look, look); });
}

void NamedLooks::step(int by) { choose(neighbour(looks(), workspace_->scene().look.name, by)); }

std::filesystem::path NamedLooks::file_of(std::string_view name) const {
    const auto found = std::ranges::find(looks(), name, &Look::name);
    return found == looks().end() ? std::filesystem::path() : library_.files.at(found - looks().begin());
}

void NamedLooks::save_as(const std::string& name) {
    io_queue_.post("The Look was not saved", [this, name, shown = workspace_->scene().look] {
        Look named = shown;
        named.name = name;
        const std::string saved = save_own_look(folder_, named);
        return [this, shown, saved, library = read_look_library(folder_)] {
            library_ = library;
            if (workspace_->scene().look == shown) workspace_->edit([&](Scene& scene) { scene.look.name = saved; });
            report(*workspace_, {Tone::success, fmt::format("The Look '{}' is now in the list", saved)});
        };
    });
}

void NamedLooks::remove(const std::string& name) {
    io_queue_.post("The Look was not removed", [this, name, file = file_of(name)] {
        const std::filesystem::path kept = discard_stored(file);
        return [this, name, kept, library = read_look_library(folder_)] {
            library_ = library;
            report(*workspace_, {Tone::success, fmt::format("Moved the Look '{}' to {}", name, kept.string())});
        };
    });
}

}  // namespace hadal
