#include "app/features/look/typed/colouring_editor.hpp"

#include <utility>

#include "app/features/look/look_controls.hpp"

namespace hadal {
namespace {

constexpr float colouring_editor_width = 440;

}  // namespace

void ColouringEditor::open(LayerPart part) {
    part_ = part;
    opening_ = true;
    dialog_.open();
}

bool ColouringEditor::take(const Event& event) {
    if (dialog_.showing()) field_.see(event);
    return false;
}

void ColouringEditor::apply(const std::string& text) {
    TypedColouring next(text);
    editor_->edit([&](Look& look) {
        TypedColouring* typed = typed_in(look.layers[subject_.layer], part_);
        parameters_.carry(std::optional(*typed), next);
        *typed = next;
    });
    subject_.text = text;
}

void ColouringEditor::draw_contents() {
    if (std::exchange(opening_, false)) field_.focus(false);
    field_.draw([this](const std::string& text) { apply(text); });
    field_.draw_mistake();
    if (field_.has_mistake()) return;
    paragraph("'gather last 20' … 'end' runs along the orbit. 'value' or 'turns' then gives the place in the gradient.",
              ink::quiet);
}

void ColouringEditor::draw(const FreeArea& area) {
    const std::optional<size_t> layer = editor_->selected();
    const TypedColouring* typed = layer ? typed_in(editor_->look().layers[*layer], part_) : nullptr;
    if (!layer || typed == nullptr) return dialog_.close();
    if (Subject present{*layer, part_, typed->text()}; present != subject_) {
        subject_ = std::move(present);
        field_.show(subject_.text);
        parameters_.clear();
    }
    const std::string title = title_of(editor_->look().layers[*layer]);
    dialog_.draw(area, {Dialog::Side::right, px(colouring_editor_width), 0, true},
                 part_ == LayerPart::mask ? "Mask" : "Colouring", title, [this] { draw_contents(); });
}

}  // namespace hadal
