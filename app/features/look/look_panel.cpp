#include "app/features/look/named_looks.hpp"
#include "app/features/registry.hpp"
#include "app/ui/color_widgets.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

constexpr int columns = 5;

class LookPanel final : public Panel {
public:
    explicit LookPanel(NamedLooks& looks) : looks_(&looks) {}

    [[nodiscard]] const char* title() const override { return "Look"; }
    [[nodiscard]] bool wanted(const Scene& /*scene*/) const override { return true; }

    [[nodiscard]] std::string summary(const Scene& scene, const Status& /*status*/) const override {
        const Look& look = scene.look;
        if (look.name.empty()) return "Custom";
        const Look* original = find_named(looks_->looks(), look.name);
        if (original == nullptr) return look.name;
        Look unchanged = *original;
        unchanged.range = look.range;
        return unchanged != look ? look.name + ", changed" : look.name;
    }

    void draw(Workspace& workspace, const Status& /*status*/) override {
        const ImVec2 size{share_of_row(columns), px(27)};
        for (size_t i = 0; i < looks_->looks().size(); ++i) {
            const Look& look = looks_->looks()[i];
            if (i % columns != 0) ImGui::SameLine();
            ImGui::PushID(static_cast<int>(i));
            ImTextureID picture = looks_->preview(i, {static_cast<int>(size.x), static_cast<int>(size.y)});
            if (picture_button("look", picture, size, look.name == workspace.scene().look.name)) looks_->choose(look);
            if (picture == ImTextureID{}) {
                draw_gradient(gradient_colors(look.palette, 16), ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
            }
            tooltip(look.name);
            ImGui::PopID();
        }
        const std::string& name = workspace.scene().look.name;
        if (!looks_->is_own(name)) return;
        if (choice("Remove from the list", false, share_of_row(1))) looks_->remove(name);
        tooltip("The picture keeps its colours, and the Look's file moves to the folder 'deleted'");
    }

private:
    NamedLooks* looks_;
};

}  // namespace

std::unique_ptr<Panel> make_look_panel(NamedLooks& looks) { return std::make_unique<LookPanel>(looks); }

}  // namespace hadal
