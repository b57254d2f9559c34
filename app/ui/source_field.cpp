#include "app/ui/source_field.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

std::string reason_with_line(const FormulaError& mistake, std::string_view text) {
    if (mistake.first == mistake.end || text.find('\n') == std::string_view::npos) return mistake.what();
    return fmt::format("Line {}: {}", std::ranges::count(text.substr(0, mistake.first), '\n') + 1, mistake.what());
}

}  // namespace

void SourceField::show(std::string text) {
    field_.set_text(std::move(text));
    mistake_.reset();
}

// The wheel moves the view without taking the keyboard from the field, and is a step of its own.
void SourceField::see(const Event& event) {
    if (!std::holds_alternative<Scrolled>(event.input) || !workspace_->cursor() || !in_gesture()) return;
    typing_ = false;
    workspace_->history().end_step();
}

void SourceField::apply(const Accept& accept) {
    try {
        if (!typing_) workspace_->history().end_step();
        accept(field_.text());
        typing_ = true;
        mistake_.reset();
    } catch (const FormulaError& error) {
        mistake_ = error;
    } catch (const InputError& error) {
        mistake_.emplace(error.what(), 0, 0);
    }
}

void SourceField::draw(const Accept& accept) {
    const auto marked = mistake_ ? std::optional(TextArea::Range{mistake_->first, mistake_->end}) : std::nullopt;
    if (field_.draw("##text", marked)) apply(accept);
    typing_ = typing_ && field_.active();
}

void SourceField::draw_mistake() const {
    if (mistake_) paragraph(reason_with_line(*mistake_, field_.text()), ink::failure);
}

}  // namespace hadal
