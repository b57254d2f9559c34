#include "app/features/look/gradient_editor.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/features/look/look_controls.hpp"
#include "app/ui/color_widgets.hpp"
#include "app/ui/overlay.hpp"
#include "app/ui/text_input.hpp"
#include "render/color/gradient.hpp"
#include "render/color/gradient_edit.hpp"
#include "render/paint/shader.hpp"

namespace hadal {
namespace {

constexpr float widest_editor = 520;
constexpr float narrowest = 400;
constexpr float bar_height = 34;
constexpr float handle_height = 22;
constexpr float handle_reach = 7;  // either side of its stop
constexpr int bar_samples = 256;

void draw_handle(ImVec2 tip, Srgb8 color, bool selected) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const uint32_t rim = selected ? ink::accent : ink::quiet;
    const float half = px(selected ? handle_reach : handle_reach - 1);
    const float rim_width = px(selected ? 2 : 1);
    const ImVec2 low{tip.x - half, tip.y + px(6)};
    const ImVec2 high{tip.x + half, tip.y + px(handle_height - 2)};
    canvas.AddTriangleFilled(tip, {high.x, low.y}, {low.x, low.y}, rim);
    canvas.AddRectFilled(low, high, rim);
    canvas.AddRectFilled({low.x + rim_width, low.y + rim_width}, {high.x - rim_width, high.y - rim_width},
                         packed(color));
}

size_t nearest_stop(const std::vector<Stop>& stops, double position) {
    const auto distance = [&](const Stop& stop) { return std::abs(stop.position - position); };
    return static_cast<size_t>(std::ranges::min_element(stops, {}, distance) - stops.begin());
}

// The gradient over a chequerboard, which shows where it is clear.
void draw_translucent(const Palette& palette, ImVec2 low, ImVec2 high) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float side = (high.y - low.y) / 4;
    canvas.AddRectFilled(low, high, rgba(70, 70, 70), px(4));
    for (int column = 0; static_cast<float>(column + 1) * side < high.x - low.x - px(8); ++column) {
        for (int row = column % 2; row < 4; row += 2) {
            const ImVec2 corner{low.x + px(4) + static_cast<float>(column) * side,
                                low.y + static_cast<float>(row) * side};
            canvas.AddRectFilled(corner, {corner.x + side, corner.y + side}, rgba(120, 120, 120));
        }
    }
    std::vector<uint32_t> colors = gradient_colors(palette, bar_samples);
    const std::vector<float> opacities = sample_opacity(palette, bar_samples);
    for (size_t i = 0; i < colors.size(); ++i)
        colors[i] = (colors[i] & ~IM_COL32_A_MASK) | static_cast<uint32_t>(std::lround(255 * opacities[i]))
                                                         << IM_COL32_A_SHIFT;
    draw_gradient(colors, low, high);
}

void draw_probe_mark(float x, float top, float bottom) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddLine({x, top}, {x, bottom}, rgba(0, 0, 0), px(4));
    canvas.AddLine({x, top}, {x, bottom}, rgba(255, 255, 255), px(2));
    canvas.AddTriangleFilled({x - px(5), top - px(6)}, {x + px(6), top - px(6)}, {x, top}, ink::text);
}

// The finest Field of this very view.
const Field* field_of_view(const Picture& picture, const Scene& scene) {
    const Field* best = nullptr;
    for (const auto& field : picture.fields) {
        if (field->patch.view != scene.view || field->patch.formula != scene.formula) continue;
        if (best == nullptr || field->patch.picture.area() >= best->patch.picture.area()) best = field.get();
    }
    return best;
}

}  // namespace

std::vector<Action> GradientEditor::actions() {
    const auto shown = [this] { return showing(); };
    return {
        {.menu = Menu::look,
         .title = "Edit the gradient",
         .shortcuts = {{'E'}},
         .run = [this] { toggle(); },
         .checked = shown},
        {.shortcuts = {{GLFW_KEY_DELETE}}, .run = [this] { delete_selected(); }, .enabled = shown},
    };
}

bool GradientEditor::take(const Event& event) {
    const auto* button = std::get_if<ButtonChanged>(&event.input);
    if (button == nullptr || button->button != GLFW_MOUSE_BUTTON_LEFT || !showing()) return false;
    const std::optional<Vec2> cursor = workspace_->cursor();
    const std::optional<Vec2> pressed = std::exchange(pressed_, button->down ? cursor : std::nullopt);
    if (button->down || !pressed || !cursor || length(*cursor - *pressed) > px(3)) return false;
    probe_ = Probe{*cursor, workspace_->scene().view, workspace_->size(), position_at(*cursor)};
    if (probe_->position) selected_ = nearest_stop(palette().stops, *probe_->position);
    return false;
}

void GradientEditor::advance() {
    if (!probe_) return;
    if (showing() && probe_->view == workspace_->scene().view && probe_->screen == workspace_->size()) {
        probe_->position = position_at(probe_->pixel);
    } else {
        probe_.reset();
    }
}

std::optional<double> GradientEditor::position_at(Vec2 pixel) const {
    const Field* field = field_of_view(status_->picture, workspace_->scene());
    if (field == nullptr) return std::nullopt;
    const auto cell = [](double at, int screen, int cells) {
        return std::clamp(static_cast<int>(at * cells / screen), 0, cells - 1);
    };
    const int column = cell(pixel.x, workspace_->size().width, field->patch.picture.width);
    const int row = cell(pixel.y, workspace_->size().height, field->patch.rows);
    Look look = look_->look();
    look.range = look_->shown_range();
    if (const Layer* owner = look_->gradient_owner())
        return gradient_position(*backend_, *field, column, row, look, *owner);
    // Of the layers that share the Look's gradient, those that cover their samples come first.
    for (const Colouring colouring : {Colouring::roots, Colouring::count, Colouring::settling, Colouring::trap}) {
        for (const Layer& layer : look.layers) {
            if (layer.colouring != colouring || !layer.visible || layer.gradient) continue;
            if (const auto position = gradient_position(*backend_, *field, column, row, look, layer)) return position;
        }
    }
    return std::nullopt;
}

void GradientEditor::toggle() {
    if (showing()) {
        dialog_.close();
    } else {
        dialog_.open();
        workspace_->layout().panels = true;
    }
}

void GradientEditor::change(const std::function<void(Palette&)>& how) {
    look_->edit_gradient([&](Gradient& gradient) { how(gradient.palette); });
}

void GradientEditor::delete_selected() {
    selected_ = std::min(selected_, palette().stops.size() - 1);
    if (palette().stops.size() == 1) workspace_->tell({Tone::note, "A gradient needs at least one stop"});
    change([&](Palette& edited) { selected_ = remove_stop(edited, selected_); });
}

void GradientEditor::work_bar(float left, float travel, float handles_top) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto x_of = [&](size_t index) { return left + travel * static_cast<float>(palette().stops[index].position); };
    const double position = (io.MousePos.x - left) / travel;
    const size_t nearest = nearest_stop(palette().stops, position);
    const bool on_handle = io.MousePos.y >= handles_top && std::abs(io.MousePos.x - x_of(nearest)) <= px(handle_reach);

    if (ImGui::IsItemActivated()) {
        if (on_handle) {
            selected_ = nearest;
        } else {
            change([&](Palette& edited) { selected_ = add_stop(edited, position).value_or(nearest); });
        }
        grip_ = io.MousePos.x - x_of(selected_);
    } else if (ImGui::IsItemActive() && io.MouseDelta.x != 0) {
        change([&](Palette& edited) { selected_ = move_stop(edited, selected_, position - grip_ / travel); });
    } else if (on_handle && ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        selected_ = nearest;
        delete_selected();
    }
}

void GradientEditor::draw_bar() {
    ImGui::InvisibleButton("bar", {share_of_row(1), px(bar_height + handle_height)});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high{ImGui::GetItemRectMax().x, low.y + px(bar_height)};
    const float left = low.x + px(4);
    const float travel = high.x - px(4) - left;
    work_bar(left, travel, high.y);

    draw_translucent(palette(), low, high);
    if (probe_ && probe_->position)
        draw_probe_mark(std::round(left + travel * static_cast<float>(*probe_->position)), low.y, high.y);
    const auto tip_of = [&](const Stop& stop) {
        return ImVec2(std::round(left + travel * static_cast<float>(stop.position)), high.y);
    };
    float last = -1;  // at most one handle a pixel, so that thousands of stops fit ImGui's 16-bit indices
    for (const Stop& stop : palette().stops) {
        if (tip_of(stop).x != last) draw_handle(tip_of(stop), stop.color, false);
        last = tip_of(stop).x;
    }
    const Stop& selected = palette().stops[selected_];
    draw_handle(tip_of(selected), selected.color, true);
}

void GradientEditor::draw_stop_controls() {
    position_.draw_row("Stop at", fmt::format("{:.4g}", palette().stops[selected_].position),
                       [&](const Decimal& typed) {
                           const double position = typed.to_double();
                           if (position < 0 || position > 1) throw InputError("a stop's position must be from 0 to 1");
                           change([&](Palette& edited) { selected_ = move_stop(edited, selected_, position); });
                       });
    row_label("Inside");
    if (const auto color = color_well("inside", look_->look().palette.inside))
        look_->edit([&](Look& edited) { edited.palette.inside = *color; });
    tooltip("The colour of points that do not escape");

    const float width = share_of_row(3);
    if (choice("Delete", false, width)) delete_selected();
    tooltip("Delete this stop (Delete, or right-click it)");
    ImGui::SameLine();
    if (choice("Reverse", false, width)) {
        change(reverse_stops);
        selected_ = palette().stops.size() - 1 - selected_;
    }
    ImGui::SameLine();
    if (choice("Random", false, width)) catalog_->choose_random();
    tooltip("A new gradient of hues that go together (N)");
}

void GradientEditor::draw_saving() {
    ImGui::Spacing();
    text("Keep it as your own", ink::quiet);
    if (save_row(name_, "Name", "Add it to the list of palettes. Nothing is overwritten."))
        catalog_->save_as(name_.empty() ? palette().name : name_);
}

void GradientEditor::draw_contents() {
    selected_ = std::min(selected_, palette().stops.size() - 1);
    draw_bar();
    if (const auto color = color_picker("##stop", palette().stops[selected_].color, px(160))) {
        change([&](Palette& edited) { edited.stops[selected_].color = *color; });
    }
    ImGui::SameLine(0, px(14));
    // A child, since rows measure from their window's edge.
    if (ImGui::BeginChild("controls", {0, ImGui::GetItemRectSize().y}, false, ImGuiWindowFlags_NoNav)) {
        draw_stop_controls();
        draw_saving();
    }
    ImGui::EndChild();
    selected_ = std::min(selected_, palette().stops.size() - 1);
    change([&](Palette& edited) {
        share_row("Opacity", part_number(&Stop::opacity), edited.stops[selected_].opacity,
                  "Of this stop. The layers beneath show through it.");
    });
    if (!probe_) return text("Click the picture to find its colour here", ink::quiet);
    text(probe_->position ? fmt::format("The place that you clicked lies at {:.3f}", *probe_->position)
                          : "This gradient does not colour the place that you clicked",
         ink::quiet);
}

void GradientEditor::draw(const FreeArea& area) {
    if (!showing()) return;
    const float width = std::clamp(area.right - area.left - 2 * px(window_margin), px(narrowest), px(widest_editor));
    const Layer* owner = look_->gradient_owner();
    dialog_.draw(
        area, {.side = Dialog::Side::left, .width = width, .movable = true}, "Gradient",
        owner != nullptr ? fmt::format("Of the layer '{}'", title_of(*owner)) : "Click to add a stop, drag to move one",
        [this] { draw_contents(); });
    if (probe_) draw_ring(*ImGui::GetBackgroundDrawList(), probe_->pixel, px(6));
}

}  // namespace hadal
