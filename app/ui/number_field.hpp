// A text field for one number of any length. Text that is refused stays in it, with the reason underneath,
// until the value changes, the workspace dismisses refusals, or the field goes out of sight.
#pragma once

#include <cfloat>
#include <functional>
#include <optional>
#include <string>

#include "render/math/decimal.hpp"

namespace hadal {

class NumberField {
public:
    // Gets what was typed, at Enter or on leaving the field. It throws InputError to refuse it.
    using Accept = std::function<void(const Decimal&)>;

    // Both fill the rest of the row, unless given a width.
    void draw(const char* id, const std::string& value, const Accept& accept, float width = -FLT_MIN);
    // Shows every digit. While `changing`, a very long value is not spelled out again: its first digits stand still.
    void draw(const char* id, const Decimal& value, bool changing, const Accept& accept);
    // The same after a label, which also names the field.
    void draw_row(const char* label, const std::string& value, const Accept& accept);
    // Gives it the keyboard when it is next drawn.
    void focus() { wants_keyboard_ = true; }
    [[nodiscard]] bool is_refusing() const { return !error_.empty(); }
    // Whether it has the keyboard, is about to, or holds refused text.
    [[nodiscard]] bool in_use() const { return active_ || wants_keyboard_ || is_refusing(); }
    // Runs a change that a slider beside the field makes, and shows the reason if it is refused.
    void attempt(const std::function<void()>& change);

private:
    void show(std::string value);
    void edit(const char* id, const Accept& accept, float width);

    std::optional<Decimal> spelled_;  // what `value_` spells, if it came as a Decimal
    std::string value_;
    std::string text_;  // in the field
    bool wants_keyboard_ = false;
    std::string error_;
    bool active_ = false;
    uint64_t dismissals_ = 0;  // that it has acted on
    int last_frame_ = 0;       // the last in which it was drawn
};

// Throws InputError unless `value` is a whole number from `least` to `most`, which are below 2^53.
uint64_t whole_number(const Decimal& value, uint64_t least, uint64_t most, std::string_view name);

}  // namespace hadal
