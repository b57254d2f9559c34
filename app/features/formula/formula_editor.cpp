#include "app/features/formula/formula_editor.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

constexpr float formula_editor_width = 360;
constexpr const char* library_hint = "Choose a formula by its picture: Newton, Nova, Magnet, Phoenix and more";

// Empty for a hybrid.
std::string text_of_steps(const std::vector<Step>& steps) {
    const Family* family = sole_family(steps);
    if (family == nullptr) return {};
    const char* base = "z";
    if (family->before.abs_x) base = "fold(z)";
    if (family->before.negate_y) base = "conj(z)";
    const std::string power = fmt::format("{}^{}", base, steps.front().power);
    if (family->after.abs_y) return fmt::format("fold({}) + c", power);
    return family->after.abs_x ? fmt::format("|re({0})| + i*im({0}) + c", power) : power + " + c";
}

}  // namespace

FormulaEditor::Source FormulaEditor::source_of(const Formula& formula) {
    if (formula.typed) return {formula.typed->text(), formula.typed->language()};
    return {.text = text_of_steps(formula.steps), .built_in = true};
}

std::vector<Action> FormulaEditor::actions() {
    return {{.menu = Menu::edit,
             .title = "Type a formula",
             .shortcuts = {{'F'}},
             .run = [this] { begin_opening(); },
             .hint = "Write a formula of your own, such as z^3 + c*sin(z)",
             .starts_group = true},
            {.menu = Menu::edit, .title = "Formula library", .run = [this] { browser_.open(); }, .hint = library_hint}};
}

void FormulaEditor::open() {
    begin_opening();
    finish_opening();
}

void FormulaEditor::begin_opening() {
    dialog_.open();
    opening_ = true;
}

// A key's letter arrives just after the key. The field gets the keyboard only then, or F would type an f.
bool FormulaEditor::finish_opening() {
    if (!std::exchange(opening_, false)) return false;
    follow_scene();
    field_.focus(source_.built_in && !field_.has_mistake());
    return true;
}

bool FormulaEditor::take(const Event& event) {
    if (dialog_.showing()) field_.see(event);
    return std::holds_alternative<CharacterTyped>(event.input) && finish_opening();
}

void FormulaEditor::advance() {
    browser_.advance();
    finish_opening();
}

void FormulaEditor::show(Source source) {
    source_ = std::move(source);
    field_.show(source_.text);
    parameters_.clear();
    functions_.clear();
}

void FormulaEditor::follow_scene() {
    if (Source present = source_of(workspace_->scene().formula); present != source_) show(std::move(present));
}

void FormulaEditor::apply(const std::string& text) {
    if (const std::optional<TypedFormula>& last = workspace_->scene().formula.typed) {
        for (const auto& [name, function] : last->functions()) functions_[name] = function;
    }
    std::vector<FunctionChoice> functions;
    functions.reserve(functions_.size());
    for (const auto& [name, function] : functions_) functions.push_back({name, function});
    TypedFormula next(text, source_.language, functions);
    parameters_.carry(workspace_->scene().formula.typed, next);
    workspace_->set_typed(next);
    source_ = source_of(workspace_->scene().formula);
}

// The keyboard stays with the picture, so that J, Home and undo act on the new formula at once.
void FormulaEditor::take_from_library(const Scene& scene) {
    workspace_->replace(scene);
    if (workspace_->at_home()) workspace_->go_home();
    show(source_of(scene.formula));
    dialog_.open();
}

void FormulaEditor::draw_saving() {
    constexpr const char* advice = "Add it to the library, with its parameters and Look. Nothing is overwritten.";
    if (!save_row(name_, "A name for your list", advice)) return;
    if (field_.has_mistake()) {
        workspace_->tell({Tone::failure, "The formula was not saved: mend its mistake first"});
        return;
    }
    Scene scene = workspace_->scene();
    if (source_.built_in && !source_.text.empty()) set_typed(scene.formula, TypedFormula(source_.text));
    browser_.save_as(name_, scene);
}

void FormulaEditor::draw_contents() {
    follow_scene();
    field_.draw([this](const std::string& text) { apply(text); });
    if (choice("Library", false, share_of_row(1))) browser_.open();
    tooltip(library_hint);
    draw_saving();
    field_.draw_mistake();
    if (!field_.has_mistake() && source_.language == Language::hadal) {
        paragraph("The next z, from z and the point c. Any other name gets sliders in the Formula panel.", ink::quiet);
    }
}

void FormulaEditor::draw(const FreeArea& area) {
    if (const std::optional<Scene> chosen = browser_.draw(area)) take_from_library(*chosen);
    const char* remark = source_.language == Language::fractint ? "In Fractint's language" : "Esc leaves the field";
    dialog_.draw(area, {Dialog::Side::right, px(formula_editor_width)}, "Formula", remark, [this] { draw_contents(); });
}

}  // namespace hadal
