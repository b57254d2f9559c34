#include "app/ui/text_input.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

// The lines that a TextArea shows without scrolling.
constexpr ptrdiff_t fewest_lines = 5;
constexpr ptrdiff_t most_lines = 14;

struct TextEdit {
    std::string* text = nullptr;
    std::optional<TextArea::Range> selection{};  // to be made
};

int on_text_event(ImGuiInputTextCallbackData* data) {
    TextEdit& edit = *static_cast<TextEdit*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        edit.text->resize(static_cast<size_t>(data->BufTextLen));
        data->Buf = edit.text->data();
    } else if (const auto selection = std::exchange(edit.selection, std::nullopt)) {
        data->SelectionStart = std::min(static_cast<int>(selection->first), data->BufTextLen);
        data->CursorPos = data->SelectionEnd = std::min(static_cast<int>(selection->end), data->BufTextLen);
    }
    return 0;
}

}  // namespace

bool input_text(const char* id, std::string& text, ImGuiInputTextFlags flags, float width, const char* hint) {
    TextEdit edit{&text};
    ImGui::SetNextItemWidth(width);
    return ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, on_text_event, &edit);
}

bool save_row(std::string& name, const char* hint, std::string_view advice) {
    const float button = px(60);
    const float field = share_of_row(1) - button - ImGui::GetStyle().ItemSpacing.x;
    const bool entered = input_text("##name to save", name, ImGuiInputTextFlags_EnterReturnsTrue, field, hint);
    ImGui::SameLine();
    const bool clicked = choice("Save", false, button);
    tooltip(advice);
    return clicked || entered;
}

void TextArea::set_text(std::string text) {
    text_ = std::move(text);
    replaced_ = true;
}

void TextArea::focus(bool select_all) {
    wants_keyboard_ = true;
    selection_ = Range{select_all ? 0 : text_.size(), text_.size()};
}

bool TextArea::draw(const char* id, std::optional<Range> mistake) {
    const ImGuiID field = ImGui::GetID(id);
    // While a field has the keyboard, ImGui edits a copy of its own and does not look at the text.
    if (std::exchange(replaced_, false) && ImGui::GetActiveID() == field) ImGui::ClearActiveID();
    if (std::exchange(wants_keyboard_, false)) {
        ImGui::SetWindowFocus();  // ImGui 1.90.1 finds the field only in a window that has the focus
        ImGui::SetKeyboardFocusHere();
    }

    const auto lines = static_cast<float>(std::clamp(std::ranges::count(text_, '\n') + 2, fewest_lines, most_lines));
    const ImVec2 size{share_of_row(1), lines * ImGui::GetFontSize() + 2 * ImGui::GetStyle().FramePadding.y};
    std::string edited = text_;
    TextEdit edit{&edited, selection_};
    ImGui::PushStyleColor(ImGuiCol_Border, mistake ? ink::failure : ink::accent);
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, active_ || mistake ? 1.0F : 0.0F);
    ImGui::InputTextMultiline(id, edited.data(), edited.capacity() + 1, size,
                              ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_CallbackAlways, on_text_event,
                              &edit);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    selection_ = edit.selection;
    active_ = ImGui::GetActiveID() == field;
    if (mistake) mark(*mistake, field);

    // A change that comes with losing the keyboard is ImGui putting back the first text, after Escape.
    if (!active_ || edited == text_) return false;
    text_ = std::move(edited);
    return true;
}

// The field is a child window, and the last that was drawn. Only the range's first line is marked.
void TextArea::mark(Range range, ImGuiID id) const {
    const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
    if (children.empty() || range.end <= range.first) return;
    const ImGuiWindow& field = *children.back();
    const ImGuiInputTextState* state = active_ ? ImGui::GetInputTextState(id) : nullptr;
#if IMGUI_VERSION_NUM < 19110
    const float scroll = state != nullptr ? state->ScrollX : 0;
#else
    const float scroll = state != nullptr ? state->Scroll.x : 0;
#endif
    const std::string_view before = std::string_view(text_).substr(0, range.first);
    const std::string_view wrong = std::string_view(text_).substr(before.size(), range.end - range.first);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const auto line = static_cast<float>(std::ranges::count(before, '\n'));
    const ImVec2 low{field.Pos.x + padding.x - scroll + text_width(before.substr(before.rfind('\n') + 1)),
                     field.Pos.y + padding.y - field.Scroll.y + line * ImGui::GetFontSize()};
    const ImVec2 high{low.x + std::max(text_width(wrong.substr(0, wrong.find('\n'))), px(6)),
                      low.y + ImGui::GetFontSize()};
    ImDrawList& canvas = *field.DrawList;
    canvas.PushClipRect(field.InnerClipRect.Min, field.InnerClipRect.Max);
    canvas.AddRectFilled(low, high, ink::failure_wash);
    canvas.AddRectFilled({low.x, high.y - px(1)}, {high.x, high.y + px(1)}, ink::failure);
    canvas.PopClipRect();
}

}  // namespace hadal
