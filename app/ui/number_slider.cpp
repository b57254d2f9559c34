#include "app/ui/number_slider.hpp"

#include <fmt/format.h>

#include "app/ui/wording.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

// For the slider just before. A control beside it keeps its own clicks.
bool asks_for_typing() {
    if (ImGui::IsItemHovered()) {
        return ImGui::IsMouseClicked(ImGuiMouseButton_Right) || ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (!ImGui::IsWindowHovered() || ImGui::IsAnyItemHovered() ||
        !ImGui::IsMouseHoveringRect(corner, {corner.x + share_of_row(1), corner.y + ImGui::GetFrameHeight()})) {
        return false;
    }
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    return ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

std::optional<double> type_value(const char* label, const SceneNumber& number, double value, NumberField& field) {
    std::optional<double> typed;
    row_label(label);
    ImGui::PushID(label);
    const auto accept = [&](const Decimal& decimal) {
        const double wanted = decimal.to_double();
        if (wanted < number.least || wanted > number.most || (number.is_whole() && decimal.rounded(0) != decimal)) {
            throw InputError(fmt::format("this must be a {}number from {} to {}", number.is_whole() ? "whole " : "",
                                         number.least, number.most));
        }
        typed = wanted;
    };
    field.draw("##typed", editable(WideDouble(value), 6), accept, slider_width());
    ImGui::PopID();
    if (!field.is_refusing()) ImGui::SameLine();
    return typed;
}

}  // namespace

std::optional<double> number_slider(const char* label, const SceneNumber& number, double value) {
    return number_slider(label, number, value, number);
}

std::optional<double> number_slider(const char* label, const SceneNumber& number, double value,
                                    const SceneNumber& typeable) {
    TypedSlider& typed = gui_state().typed_slider;
    const ImGuiID id = ImGui::GetID(label);
    if (typed.id == id && typed.field.in_use() && typed.frame + 1 >= ImGui::GetFrameCount()) {
        typed.frame = ImGui::GetFrameCount();
        return type_value(label, typeable, value, typed.field);
    }
    const std::optional<double> moved = slider_row(label, slider_position(number, value));
    if (asks_for_typing()) {
        TypedSlider fresh{id, ImGui::GetFrameCount(), {}};
        fresh.field.focus();
        typed = fresh;
    }
    if (!moved) return std::nullopt;
    const double next = number.between(number.least, number.most, *moved);
    return number.is_whole() ? std::round(next) : next;
}

}  // namespace hadal
