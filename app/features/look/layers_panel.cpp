#include "app/features/look/layers_panel.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "app/features/look/look_controls.hpp"
#include "app/ui/color_widgets.hpp"
#include "app/ui/text_input.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/layer_table.hpp"

namespace hadal {
namespace {

constexpr float layers_width = 274;

std::string blend_title(Blend blend) {
    std::string title = replaced(std::string(name_of(blend_names, blend)), "-", " ");
    title[0] = static_cast<char>(std::toupper(title[0]));
    return replaced(title, "Color", "Colour");
}

// The layer by itself, on grey. What a thumbnail does not show is left out, so that it starts no new one.
Look look_of_one_layer(Look look, Layer layer) {
    layer.name.clear();
    layer.visible = true;
    layer.opacity = 1;
    layer.blend = Blend::normal;
    look.layers = {{.gradient = Gradient{{"", {{0, {110, 110, 110}}}, {}}}}, std::move(layer)};
    return look;
}

// A gradient to begin with. For a count, roots or a text it changes nothing; other values go from black to white.
Gradient first_gradient(const Look& look, const Layer& layer) {
    if (layer.colouring == Colouring::count || layer.colouring == Colouring::roots ||
        layer.colouring == Colouring::typed)
        return static_cast<const Gradient&>(look);
    if (layer.colouring == Colouring::period) return {look.palette};
    if (layer.colouring == Colouring::filaments)
        return {{"Custom", {{0, layer.ink}, {0.3, layer.ink, 0}, {1, layer.ink, 0}}, {}}};
    return {{"Custom", {{0, {}}, {1, {255, 255, 255}}}, {}}};
}

void draw_blending(Layer& layer) {
    row_label("Blend");
    if (begin_menu("blend", blend_title(layer.blend), share_of_row(1))) {
        for (const auto& [name, blend] : blend_names) {
            if (ImGui::Selectable(blend_title(blend).c_str(), blend == layer.blend)) layer.blend = blend;
        }
        end_menu();
    }
    share_row("Opacity", part_number(&Layer::opacity), layer.opacity, "");
}

}  // namespace

std::vector<Action> LayersPanel::actions() {
    return {{.menu = Menu::look,
             .title = "Layers",
             .shortcuts = {{'L', true}},
             .run = [this] { toggle(); },
             .checked = [this] { return showing(); },
             .hint = "Stack colourings, and save the Look as your own"},
            {.shortcuts = {{GLFW_KEY_ESCAPE}}, .run = [this] { toggle(); }, .enabled = [this] { return showing(); }}};
}

void LayersPanel::toggle() {
    if (showing()) return editor_->select(std::nullopt);
    editor_->select(0);
    workspace_->layout().panels = true;
}

void LayersPanel::reserve(FreeArea& area) {
    if (showing()) area.right -= px(layers_width) + px(window_margin);
    left_over_ = area;
}

void LayersPanel::draw_row(size_t index) {
    const Layer layer = editor_->look().layers[index];
    const float height = px(32);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const float width = share_of_row(1);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float box = ImGui::GetFrameHeight();
    if (ImGui::InvisibleButton("select", {width - box - px(8), height})) editor_->select(index);
    if (index == selected() || ImGui::IsItemHovered())
        canvas.AddRectFilled(low, {low.x + width, low.y + height},
                             index == selected() ? ink::accent_wash : ink::control, px(4));

    const ImVec2 corner{low.x + px(48), low.y + height};
    ImTextureID picture = previews_.texture(index, look_of_one_layer(editor_->look(), layer),
                                            {static_cast<int>(px(48)), static_cast<int>(height)});
    canvas.AddRectFilled(low, corner, ink::control, px(4));
    if (picture != ImTextureID{})
        canvas.AddImageRounded(picture, low, corner, {0, 0}, {1, 1}, rgba(255, 255, 255), px(4));
    ImGui::PushClipRect(low, ImGui::GetItemRectMax(), true);
    const float left = corner.x + px(8);
    text_at({left, low.y + height / 2 - ImGui::GetFontSize()}, title_of(layer), layer.visible ? ink::text : ink::quiet);
    text_at({left, low.y + height / 2},
            fmt::format("{}, {:.0f}%{}", blend_title(layer.blend), 100 * layer.opacity, layer.mask ? ", masked" : ""),
            ink::quiet);
    ImGui::PopClipRect();

    const ImVec2 next = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({low.x + width - box - px(4), low.y + (height - box) / 2});
    bool visible = layer.visible;
    if (ImGui::Checkbox("##visible", &visible))
        workspace_->edit([&](Scene& scene) { scene.look.layers[index].visible = visible; });
    tooltip(visible ? "Hide this layer" : "Show this layer");
    ImGui::SetCursorScreenPos(next);
}

void LayersPanel::draw_stack_buttons() {
    const size_t at = selected();
    const size_t count = editor_->look().layers.size();
    const auto change = [&](size_t then_selected, const std::function<void(std::vector<Layer>&)>& how) {
        workspace_->edit([&](Scene& scene) { how(scene.look.layers); });
        editor_->select(then_selected);
    };
    const auto add = [&](const Layer& layer) {
        if (colourings_.has_room())
            change(at + 1,
                   [&](auto& layers) { layers.insert(layers.begin() + static_cast<ptrdiff_t>(at + 1), layer); });
    };
    const float icon = ImGui::GetFrameHeight();
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float width = std::floor((share_of_row(1) - 3 * icon - 4 * spacing) / 2);
    colourings_.draw_add_menu(width, add);
    ImGui::SameLine();
    if (choice("Duplicate", false, width)) add(editor_->look().layers[at]);
    ImGui::SameLine();
    if (icon_button(Icon::up, "Move this layer up", icon, at + 1 < count, false))
        change(at + 1, [&](auto& layers) { std::swap(layers[at], layers[at + 1]); });
    ImGui::SameLine();
    if (icon_button(Icon::down, "Move this layer down", icon, at > 0, false))
        change(at - 1, [&](auto& layers) { std::swap(layers[at], layers[at - 1]); });
    ImGui::SameLine();
    if (icon_button(Icon::cross, "Delete this layer", icon, count > 1, false))
        change(at == 0 ? 0 : at - 1, [&](auto& layers) { layers.erase(layers.begin() + static_cast<ptrdiff_t>(at)); });
}

// The name is taken on leaving the field, so that it is one step of undo.
void LayersPanel::draw_name() {
    const Layer& layer = editor_->look().layers[selected()];
    if (!renaming_) layer_name_ = layer.name;
    row_label("Name");
    input_text("##layer name", layer_name_, ImGuiInputTextFlags_AutoSelectAll, -FLT_MIN, title_of(layer.colouring));
    renaming_ = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivated())
        workspace_->edit([&](Scene& scene) { scene.look.layers[selected()].name = layer_name_; });
}

void LayersPanel::draw_gradient_choice(Look& look, Layer& layer) {
    row_label("Gradient");
    const float width = share_of_row(3);
    if (choice("Usual", !layer.gradient, width)) layer.gradient.reset();
    tooltip("The Look's palette. Stripes and relief are light, and lines are ink.");
    ImGui::SameLine();
    if (choice("Own", layer.gradient.has_value(), width) && !layer.gradient)
        layer.gradient = first_gradient(look, layer);
    tooltip("A gradient of its own, which the Palette panel and the gradient editor change while it is selected");
    ImGui::SameLine();
    if (choice("Edit", gradient_editor_->showing(), width)) gradient_editor_->toggle();
    if (!layer.gradient) return;
    Gradient& gradient = *layer.gradient;
    if (layer.colouring == Colouring::count) draw_curve(gradient, look.bands, status_->picture.limit);
    if (layer.colouring != Colouring::count || gradient.curve != Curve::cycle) {
        plain_row("  Density", density_slider, gradient.density);
        text(fmt::format("{:.3g}", gradient.density), ink::quiet);
    }
    plain_row("  Offset", offset_slider, gradient.offset);
    text(fmt::format("{:.3g}", gradient.offset), ink::quiet);
}

void LayersPanel::draw_saving() {
    if (save_row(look_name_, "A name for this Look",
                 "Add the whole Look to the list of Looks. Nothing is overwritten."))
        looks_->save_as(look_name_.empty() ? editor_->look().name : look_name_);
}

void LayersPanel::draw(const FreeArea& /*area*/) {
    if (!showing() || workspace_->layout().help) return;
    const FreeArea& area = left_over_;
    const float margin = px(window_margin);
    ImGui::SetNextWindowPos({area.right, area.top + margin});
    ImGui::SetNextWindowSizeConstraints({px(layers_width), 0},
                                        {px(layers_width), std::max(px(44), area.bottom - area.top - 2 * margin)});
    if (ImGui::Begin("layers", nullptr,
                     fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        const bool closing = closable_heading("Layers");
        // These come first, so that they stay under the pointer as the stack changes.
        draw_saving();
        draw_stack_buttons();
        for (size_t index = editor_->look().layers.size(); index-- != 0;) {
            ImGui::PushID(static_cast<int>(index));
            draw_row(index);
            ImGui::PopID();
        }
        ImGui::Separator();
        draw_name();
        editor_->edit([&](Look& look) {
            Layer& layer = look.layers[selected()];
            draw_blending(layer);
            colourings_.draw_shown(look, layer);
            draw_gradient_choice(look, layer);
            colourings_.draw_mask(look, layer);
        });
        if (closing) toggle();
    }
    ImGui::End();
}

}  // namespace hadal
