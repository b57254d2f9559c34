#include "app/ui/number_field.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/ui/text_input.hpp"
#include "app/ui/widgets.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

constexpr size_t long_text = 200;  // far more than fits the field

}  // namespace

uint64_t whole_number(const Decimal& value, uint64_t least, uint64_t most, std::string_view name) {
    const double number = value.to_double();
    if (value.rounded(0) != value || number < static_cast<double>(least) || number > static_cast<double>(most)) {
        throw InputError(fmt::format("{} must be a whole number from {} to {}", name, least, most));
    }
    return static_cast<uint64_t>(number);
}

void NumberField::show(std::string value) {
    value_ = std::move(value);
    text_ = value_;
    error_.clear();
}

void NumberField::draw(const char* id, const std::string& value, const Accept& accept, float width) {
    if (!active_ && value != value_) show(value);
    edit(id, accept, width);
}

void NumberField::draw(const char* id, const Decimal& value, bool changing, const Accept& accept) {
    if (changing && !active_ && value_.size() > long_text) {
        std::string start = value_.substr(0, long_text);
        ImGui::PushID("changing");
        input_text(id, start, ImGuiInputTextFlags_ReadOnly);
        ImGui::PopID();
        return;
    }
    if (!active_ && value != spelled_) {
        spelled_ = value;
        show(value.to_string());
    }
    edit(id, accept, -FLT_MIN);
}

void NumberField::draw_row(const char* label, const std::string& value, const Accept& accept) {
    row_label(label);
    draw(fmt::format("##{}", label).c_str(), value, accept);
}

void NumberField::attempt(const std::function<void()>& change) {
    try {
        change();
    } catch (const InputError& error) {
        error_ = error.what();
    }
}

void NumberField::edit(const char* id, const Accept& accept, float width) {
    if (std::exchange(last_frame_, ImGui::GetFrameCount()) + 1 < ImGui::GetFrameCount()) {
        active_ = false;
        show(value_);
    }
    ImGui::PushStyleColor(ImGuiCol_Border, error_.empty() ? ink::accent : ink::failure);
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, active_ || !error_.empty() ? 1.0F : 0.0F);
    if (wants_keyboard_) ImGui::SetKeyboardFocusHere();
    // A short number is usually replaced, and a long one amended.
    input_text(id, text_, spelled_ ? ImGuiInputTextFlags_None : ImGuiInputTextFlags_AutoSelectAll, width);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();

    const bool left = active_ && !ImGui::IsItemActive();
    active_ = ImGui::IsItemActive();
    if (active_) wants_keyboard_ = false;
    // Escape both dismisses and leaves. ImGui then puts back the text that it began with, which may be a refused one.
    if (!active_ && dismissals_ != gui_state().dismissals) {
        dismissals_ = gui_state().dismissals;
        show(value_);
    } else if (left) {
        attempt([&] {
            if (text_ != value_) accept(Decimal::parse(text_));
            show(value_);
        });
    }
    if (!error_.empty()) paragraph(error_, ink::failure);
}

}  // namespace hadal
