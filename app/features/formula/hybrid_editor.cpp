#include "app/features/formula/hybrid_editor.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

constexpr float number_width = 19;
constexpr float power_width = 32;
constexpr float icon_width = 20;
constexpr float chip_gap = 3;
constexpr int icons = 4;

struct FoldPart {
    const char* label;
    const char* hint;
    bool Fold::* flag;
};

constexpr std::array<FoldPart, 4> fold_parts{{
    {"|x|", "Take the real part's absolute value", &Fold::abs_x},
    {"|y|", "Take the imaginary part's absolute value", &Fold::abs_y},
    {"−x", "Then negate the real part", &Fold::negate_x},
    {"−y", "Then negate the imaginary part", &Fold::negate_y},
}};

void draw_family(Step& step, float width) {
    const Family* current = family_of({step.before, step.power, step.after});
    if (!begin_menu("family", current != nullptr ? current->title : "Other folds", width)) return;
    for (const Family& family : families) {
        if (ImGui::Selectable(std::string(family.title).c_str(), &family == current)) {
            step.before = family.before;
            step.after = family.after;
        }
    }
    end_menu();
}

void draw_power(Step& step) {
    if (!begin_menu("power", fmt::format("z{}", superscript(step.power)), px(power_width))) return;
    for (int power = min_power; power <= max_power; ++power) {
        if (ImGui::Selectable(fmt::format("Power {}", power).c_str(), power == step.power)) step.power = power;
    }
    end_menu();
}

void draw_fold(const char* label, Fold& fold) {
    ImGui::PushID(label);
    row_label(label);
    const float width = share_of_row(fold_parts.size());
    for (const FoldPart& part : fold_parts) {
        if (&part != fold_parts.data()) ImGui::SameLine();
        if (choice(part.label, fold.*part.flag, width)) fold.*part.flag = !(fold.*part.flag);
        tooltip(part.hint);
    }
    ImGui::PopID();
}

void draw_step(Step& step, size_t index) {
    const float left = ImGui::GetCursorPosX();
    const float family_width =
        share_of_row(1) - px(number_width) - px(power_width) - px(chip_gap) - icons * (px(icon_width) + px(chip_gap));
    ImGui::AlignTextToFramePadding();
    text(std::to_string(index + 1), ink::quiet);
    ImGui::SameLine(left + px(number_width));
    draw_family(step, family_width);
    ImGui::SameLine(0, px(chip_gap));
    draw_power(step);
}

}  // namespace

void HybridEditor::unfold(std::optional<size_t> index) {
    unfolded_ = index;
    factor_re_ = {};
    factor_im_ = {};
}

bool HybridEditor::draw_buttons(std::vector<Step>& steps, size_t index) {
    const auto button = [](Icon icon, const char* hint, bool enabled, bool lit = false) {
        ImGui::SameLine(0, px(chip_gap));
        return icon_button(icon, hint, px(icon_width), enabled, lit);
    };
    const bool open = unfolded_ == index;
    if (button(Icon::more, "More: folds and factor", true, open || steps[index].factor != Step{}.factor)) {
        unfold(open ? std::nullopt : std::optional(index));
    }
    const bool up = button(Icon::up, "Earlier", index > 0);
    const bool down = button(Icon::down, "Later", index + 1 < steps.size());
    const bool remove = button(Icon::cross, "Remove", steps.size() > 1);
    if (up || down) std::swap(steps[index], steps[up ? index - 1 : index + 1]);
    if (remove) steps.erase(steps.begin() + static_cast<ptrdiff_t>(index));
    return !(up || down || remove);
}

void HybridEditor::draw_more(Workspace& workspace, std::vector<Step>& steps, size_t index) {
    draw_fold("Before", steps[index].before);
    draw_fold("After", steps[index].after);
    const auto draw_part = [&](const char* label, NumberField& field, double Vec2::* part) {
        field.draw_row(label, fmt::format("{}", steps[index].factor.*part), [&](const Decimal& value) {
            std::vector<Step> next = steps;
            next[index].factor.*part = value.to_double();
            workspace.set_steps(next);  // here, so that the field shows a refusal
            steps = next;
        });
    };
    draw_part("Factor", factor_re_, &Vec2::x);
    draw_part("Imag.", factor_im_, &Vec2::y);
    paragraph(fmt::format("factor × after(before(z){}) + c", superscript(steps[index].power)), ink::quiet);
}

void HybridEditor::draw(Workspace& workspace) {
    std::vector<Step> steps = workspace.scene().formula.steps;
    for (size_t index = 0; index < steps.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        draw_step(steps[index], index);
        if (!draw_buttons(steps, index)) unfold(std::nullopt);
        if (unfolded_ == index) draw_more(workspace, steps, index);
        ImGui::PopID();
    }
    if (std::ssize(steps) < max_steps) {
        if (choice("Add a step", false, share_of_row(1))) steps.push_back(steps.back());
        tooltip("The steps take turns, from the top");
    }
    if (steps != workspace.scene().formula.steps) workspace.set_steps(steps);
}

}  // namespace hadal
