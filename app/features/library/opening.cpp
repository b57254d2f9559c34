#include <GLFW/glfw3.h>

#include "app/features/film/timeline.hpp"
#include "app/features/io_queue.hpp"
#include "app/features/library/entry_chooser.hpp"
#include "app/features/look/gradient_chooser.hpp"
#include "app/features/look/look_editor.hpp"
#include "app/features/registry.hpp"
#include "app/platform/file_dialog.hpp"
#include "render/io/files.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/formats.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

std::string text_on_clipboard() {
    const char* held = glfwGetClipboardString(nullptr);
    if (held == nullptr || *held == '\0') throw InputError("the clipboard holds no text");
    return held;
}

SceneFile pasted_file(std::string_view text) {
    SceneFile file = with_context("the text is not a scene", [&] { return scene_from_text(text); });
    if (!file.has_view && file.palettes.empty()) throw InputError("the text has no [view]");
    return file;
}

const char* what_is_in(const SceneFile& file) {
    if (file.place) return file.place->zoom ? "a place" : "a centre; the text gives no zoom";
    return file.palettes.empty() ? "a scene" : "a palette";
}

class Opening final : public Feature {
public:
    Opening(const Context& context, LookEditor& look, Timeline& timeline)
        : workspace_(&context.workspace),
          look_(&look),
          timeline_(&timeline),
          chooser_(context.workspace),
          entries_(context),
          dialog_(context.wake),
          io_queue_(context) {
        if (!context.file_to_open.empty()) open(context.file_to_open, false);
    }

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::file,
             .title = "Open…",
             .shortcuts = {{'O', true}},
             .run = [this] { ask(false); },
             .hint = "A scene, a film, an image or a palette, also from Kalles Fraktaler, Fraktaler 3 or Fractint",
             .starts_group = true},
            {.menu = Menu::file,
             .title = "Another entry of that file…",
             .shortcuts = {{'O', true, true}},
             .run = [this] { entries_.open(); },
             .enabled = [this] { return entries_.has_file(); },
             .hint = "The list of the Fractint file that was last opened"},
            {.menu = Menu::look,
             .title = "Import a palette…",
             .run = [this] { ask(true); },
             .hint = "From " + listed_endings(opened_formats({Holds::palette}), " or ") +
                     ", or from a scene, whose place is not taken",
             .starts_group = true},
            {.menu = Menu::edit,
             .title = "Paste a place, a scene or colours",
             .shortcuts = {{'V', true}},
             .run = [this] { paste(); },
             .hint = "Coordinates from a post, the text of a scene or a palette, or a list of hex colours"},
        };
    }

    bool take(const Event& event) override {
        const auto* dropped = std::get_if<FileDropped>(&event.input);
        if (dropped != nullptr) open(dropped->path, false);
        return dropped != nullptr;
    }

    void advance() override {
        io_queue_.deliver();
        entries_.advance();
        if (const auto path = dialog_.take()) open(*path, palette_only_);
    }

    void draw(const FreeArea& area) override {
        if (const auto chosen = entries_.draw(area)) open_entry(*chosen);
        if (!workspace_->layout().panels) return;
        if (const std::optional<Palette> palette = chooser_.draw(area)) choose(*palette);
    }

    void finish() override { dialog_.close(); }

private:
    void ask(bool palette_only) {
        palette_only_ = palette_only;
        const FileFilter scenes{"Scenes and images",
                                file_patterns(opened_formats({Holds::scene, Holds::place, Holds::picture}))};
        const FileFilter palettes{"Palettes", file_patterns(opened_formats({Holds::palette}))};
        const FileFilter both{"Scenes, images and palettes", scenes.patterns + " " + palettes.patterns};
        dialog_.ask_to_open(palette_only ? "Import a palette" : "Open", {palette_only ? palettes : both, scenes});
    }

    void open(const std::filesystem::path& path, bool palette_only) {
        io_queue_.post("Not opened", [this, path, palette_only]() -> IoQueue::Reply {
            const std::string name = path.filename().string();
            if (const auto film = palette_only ? std::nullopt : open_film(path))
                return [this, name, film] { show(*film, name); };
            if (const auto entries = palette_only ? std::nullopt : entries_to_choose(path))
                return [this, name, entries] { entries_.offer(name, *entries); };
            return [this, name, file = palette_only ? open_palette_file(path) : open_scene_file(path)] {
                workspace_->history().end_step();
                show(file, name, "Opened " + name);
            };
        });
    }

    // The list stays if the entry cannot be opened.
    void open_entry(const EntryChooser::Choice& chosen) {
        io_queue_.post("Not opened", [this, chosen] {
            return [this, name = chosen.file.names()[chosen.entry], file = chosen.file.open(chosen.entry)] {
                entries_.close();
                workspace_->history().end_step();
                show(file, name, "Opened " + name);
            };
        });
    }

    void paste() {
        try {
            const std::string text = text_on_clipboard();
            if (const auto entries = entries_to_choose_in_text(text)) return entries_.offer("Pasted", *entries);
            const SceneFile file = pasted_file(text);
            show(file, "Pasted", std::string("Pasted ") + what_is_in(file));
        } catch (const InputError& error) {
            report(*workspace_, {Tone::failure, std::string("Not pasted: ") + error.what()});
        }
    }

    void show(const Film& film, const std::string& name) {
        workspace_->history().end_step();
        timeline_->load(film);
        report(*workspace_, {Tone::success, "Opened " + name});
    }

    // A bare place or a palette leaves the rest of the scene as it is.
    void show(const SceneFile& file, const std::string& source, const std::string& words) {
        if (file.place) {
            workspace_->replace(moved_to(workspace_->scene(), *file.place));
        } else if (file.palettes.empty()) {
            Scene scene = file.scene;
            scene.view = workspace_->around_frame(scene.view);
            workspace_->replace(std::move(scene));
        } else {
            choose(file.palettes.front());
        }
        chooser_.offer(source, file.palettes);
        if (chooser_.is_open()) workspace_->layout().panels = true;
        report(*workspace_, {Tone::success, words});
        if (!file.left_out.empty()) report(*workspace_, {Tone::note, left_out_line(file)});
    }

    void choose(Palette palette) {
        if (look_->gradient_owner() == nullptr && make_opaque(palette))
            report(*workspace_, {Tone::note, std::string("Left out: ") + transparency_left_out});
        look_->choose_palette(palette);
    }

    Workspace* workspace_;
    LookEditor* look_;
    Timeline* timeline_;
    GradientChooser chooser_;
    EntryChooser entries_;
    FileDialog dialog_;
    bool palette_only_ = false;  // what the dialog was asked for
    IoQueue io_queue_;
};

}  // namespace

std::unique_ptr<Feature> make_opening(const Context& context, LookEditor& look, Timeline& timeline) {
    return std::make_unique<Opening>(context, look, timeline);
}

}  // namespace hadal
