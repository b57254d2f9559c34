// Text fields that edit a std::string of any length.
#pragma once

#include <imgui.h>

#include <optional>
#include <string>

namespace hadal {

// One line, which by default fills the rest of the row. It shows `hint` while empty. Returns whether `text` changed.
bool input_text(const char* id, std::string& text, ImGuiInputTextFlags flags, float width = -FLT_MIN,
                const char* hint = "");

// A row with a field for a name, which shows `hint` while empty, and a Save button with the tooltip `advice`. Returns
// whether that was clicked, or Enter pressed.
bool save_row(std::string& name, const char* hint, std::string_view advice);

// A field of several lines, in which a stretch of text can be marked as wrong. Leaving it, even by Escape, keeps what
// was typed.
class TextArea {
public:
    // In bytes.
    struct Range {
        size_t first = 0;
        size_t end = 0;
    };

    [[nodiscard]] const std::string& text() const { return text_; }
    // Takes the keyboard from the field, if it has it.
    void set_text(std::string text);
    // Gives it the keyboard when it is next drawn, with the cursor at the end.
    void focus(bool select_all);
    // Whether it had the keyboard when it was last drawn.
    [[nodiscard]] bool active() const { return active_; }

    // Returns whether the user changed the text.
    bool draw(const char* id, std::optional<Range> mistake);

private:
    void mark(Range range, ImGuiID id) const;

    std::string text_;
    std::optional<Range> selection_;  // to be made once it has the keyboard
    bool wants_keyboard_ = false;
    bool replaced_ = false;  // since it was last drawn
    bool active_ = false;
};

}  // namespace hadal
