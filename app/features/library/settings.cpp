// The settings: the size of the text, which is stored for the next start.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "app/features/io_queue.hpp"
#include "app/features/library/stored_file.hpp"
#include "app/features/registry.hpp"
#include "render/io/toml_reader.hpp"

namespace hadal {
namespace {

constexpr int current_format = 1;
// Per cent.
constexpr int smallest_text = 75;
constexpr int usual_text = 100;
constexpr int largest_text = 250;
constexpr int text_step = 25;

int read_text_size(std::string_view text) {
    int size = usual_text;
    read_toml(text, [&](const TomlValue& top) {
        const TomlValue format = top.at("format");
        if (format.whole(1, INT32_MAX) > current_format) format.refuse("needs a newer Hadal");
        top.allow_keys({"format", "text_size"});
        if (const auto value = top.find("text_size"))
            size = static_cast<int>(value->whole(smallest_text, largest_text));
    });
    return size;
}

class Settings final : public Feature {
public:
    explicit Settings(const Context& context)
        : workspace_(&context.workspace),
          file_(context.folders.config / "settings.toml", read_text_size),
          io_queue_(context) {
        const StoredFile::Loaded loaded = file_.load();
        for (const std::string& fault : loaded.faults) report(*workspace_, {Tone::failure, fault});
        if (loaded.text) workspace_->layout().text_size = read_text_size(*loaded.text);
    }

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::view,
             .title = "Larger text",
             .shortcuts = {{'+', true}, {'=', true}, {GLFW_KEY_KP_ADD, true}},
             .run = [this] { set_text_size(text_size() + text_step); },
             .enabled = [this] { return text_size() < largest_text; },
             .hint = "Enlarge the whole interface, as for a projector",
             .starts_group = true},
            {.menu = Menu::view,
             .title = "Smaller text",
             .shortcuts = {{'-', true}, {GLFW_KEY_KP_SUBTRACT, true}},
             .run = [this] { set_text_size(text_size() - text_step); },
             .enabled = [this] { return text_size() > smallest_text; },
             .keys = "Ctrl+−"},
            {.menu = Menu::view,
             .title = "Usual text",
             .shortcuts = {{'0', true}},
             .run = [this] { set_text_size(usual_text); },
             .enabled = [this] { return text_size() != usual_text; }},
        };
    }

    void advance() override { io_queue_.deliver(); }
    void finish() override { io_queue_.finish(); }

private:
    [[nodiscard]] int text_size() const { return workspace_->layout().text_size; }

    void set_text_size(int size) {
        workspace_->layout().text_size = std::clamp(size, smallest_text, largest_text);
        const std::string text = fmt::format("format = {}\ntext_size = {}\n", current_format, text_size());
        io_queue_.post("The text size lasts only until Hadal closes", [this, text] {
            file_.save(text);
            return IoQueue::Reply();
        });
    }

    Workspace* workspace_;
    StoredFile file_;
    IoQueue io_queue_;
};

}  // namespace

std::unique_ptr<Feature> make_settings(const Context& context) { return std::make_unique<Settings>(context); }

}  // namespace hadal
