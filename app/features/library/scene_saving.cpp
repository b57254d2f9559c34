#include "app/features/chosen_file.hpp"
#include "app/features/registry.hpp"
#include "app/platform/file_dialog.hpp"
#include "render/io/export.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

class SceneSaving final : public Feature {
public:
    explicit SceneSaving(const Context& context)
        : workspace_(&context.workspace), status_(&context.status), dialog_(context.wake), io_queue_(context) {}

    std::vector<Action> actions() override {
        std::vector<Action> list;
        for (const FileFormat* format : scene_text_formats()) {
            list.push_back(
                {.menu = Menu::file,
                 .title = std::string(format->text_choice.label),
                 .run = [this, format] { ask(std::string(format->title), std::string(format->endings.front())); },
                 .hint = std::string(format->text_choice.hint)});
        }
        list.front().shortcuts = {{'S', true}};  // Hadal's own format comes first
        return list;
    }

    void advance() override {
        io_queue_.deliver();
        if (const auto path = dialog_.take()) save(*path);
    }

    void finish() override {
        dialog_.close();
        io_queue_.finish();
    }

private:
    // What is saved is the scene of this moment, though exploring goes on behind the dialog.
    void ask(const std::string& kind, const std::string& ending) {
        Scene scene = workspace_->services().exact_scene();
        if (scene.iterations.limit == 0 && ending != ".toml") scene.iterations.limit = status_->picture.limit;
        const fs::path suggestion = folder_ / ("place" + ending);
        scene_text_for(suggestion, scene);  // refuses before the user has picked a name
        scene_ = std::move(scene);
        ending_ = ending;
        dialog_.ask_to_save("Save the scene", suggestion, {{kind, "*" + ending}});
    }

    void save(const fs::path& path) {
        folder_ = path.parent_path();
        const bool is_bare = find_format(scene_text_formats(), path.extension().string()) == nullptr;
        save_chosen_file(io_queue_, *workspace_, path, is_bare ? ending_ : "",
                         [scene = scene_](const fs::path& file) { save_scene_text(file, scene); });
    }

    Workspace* workspace_;
    const Status* status_;
    Scene scene_;
    std::string ending_;
    fs::path folder_;  // of the last save
    FileDialog dialog_;
    IoQueue io_queue_;
};

}  // namespace

std::unique_ptr<Feature> make_scene_saving(const Context& context) { return std::make_unique<SceneSaving>(context); }

}  // namespace hadal
