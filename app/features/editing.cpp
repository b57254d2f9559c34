#include <GLFW/glfw3.h>

#include "app/features/errands.hpp"
#include "app/features/keeping.hpp"
#include "render/io/input_file.hpp"
#include "render/io/scene_file.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

Scene scene_on_clipboard() {
    const char* held = glfwGetClipboardString(nullptr);
    const std::string_view text = held != nullptr ? held : "";
    if (text.empty()) throw InputError("the clipboard holds no text");
    if (text.size() > max_text_size) throw InputError("the text is too long for a scene");
    SceneFile file = with_context("the text is not a scene", [&] { return scene_from_toml(text); });
    if (!file.has_view) throw InputError("the text has no [view]");
    return std::move(file.scene);
}

class Editing final : public Feature {
public:
    explicit Editing(Workspace& workspace) : workspace_(&workspace) {}

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::edit,
             .title = "Undo",
             .shortcuts = {{'Z', true}},
             .run = [this] { workspace_->undo(); },
             .enabled = [this] { return workspace_->history().can_undo(); },
             .hint = "Take back the last gesture or change"},
            {.menu = Menu::edit,
             .title = "Redo",
             .shortcuts = {{'Z', true, true}, {'Y', true}},
             .run = [this] { workspace_->redo(); },
             .enabled = [this] { return workspace_->history().can_redo(); }},
            {.menu = Menu::edit,
             .title = "Copy the scene",
             .shortcuts = {{'C', true}},
             .run = [this] { copy(); },
             .hint = "The place, the formula and the Look, as text to keep or to send",
             .starts_group = true},
            {.menu = Menu::edit,
             .title = "Paste a scene",
             .shortcuts = {{'V', true}},
             .run = [this] { paste(); },
             .hint = "Show the scene whose text is on the clipboard"},
        };
    }

private:
    void copy() {
        glfwSetClipboardString(nullptr, scene_to_toml(workspace_->services().exact_scene()).c_str());
        workspace_->tell({Tone::success, "Copied the scene as text"});
    }

    void paste() {
        try {
            workspace_->replace(scene_on_clipboard());
            workspace_->tell({Tone::success, "Pasted a scene"});
        } catch (const InputError& error) {
            report(*workspace_, {Tone::failure, std::string("Not pasted: ") + error.what()});
        }
    }

    Workspace* workspace_;
};

}  // namespace

std::unique_ptr<Feature> make_editing(const Context& context) { return std::make_unique<Editing>(context.workspace); }

}  // namespace hadal
