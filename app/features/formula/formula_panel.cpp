#include "app/features/formula/formula_editor.hpp"
#include "app/features/formula/hybrid_editor.hpp"
#include "app/features/formula/parameter_controls.hpp"
#include "app/features/registry.hpp"
#include "app/ui/number_field.hpp"
#include "app/ui/number_slider.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

// Two steps that differ, so that the picture changes at once.
std::vector<Step> first_hybrid(const Step& step) {
    const Family& other = family_of(step) == families.data() ? families[1] : families[0];
    return {step, step_of(other, step.power)};
}

// Two rows of buttons. Returns whether the choice is now a hybrid.
bool draw_families(Workspace& workspace, bool hybrid, FormulaEditor& text_editor) {
    const Formula& formula = workspace.scene().formula;
    const std::vector<Step> steps = formula.steps;
    const Family* current = hybrid || formula.typed ? nullptr : sole_family(steps);
    const auto draw_family = [&](const Family& family, float width) {
        if (choice(std::string(family.title).c_str(), &family == current, width)) {
            workspace.set_steps({step_of(family, steps.front().power)});
            hybrid = false;
        }
        ImGui::SameLine();
    };

    constexpr size_t first_row = 2;  // the longest names
    const float narrow = share_of_row(families.size() + 1 - first_row);
    for (const Family& family : std::span(families).first(first_row))
        draw_family(family, std::floor(text_width(family.title) + px(12)));
    if (choice("Type…", formula.typed.has_value(), share_of_row(1))) text_editor.open();
    tooltip("Type any formula, or take one from the library (F)");
    for (const Family& family : std::span(families).subspan(first_row)) draw_family(family, narrow);
    if (choice("Hybrid", hybrid, narrow) && !hybrid) {
        workspace.set_steps(first_hybrid(steps.front()));
        hybrid = true;
    }
    tooltip("A cycle of steps, each with its own formula");
    return hybrid;
}

void set_power(Workspace& workspace, int power) {
    std::vector<Step> steps = workspace.scene().formula.steps;
    steps.front().power = power;
    workspace.set_steps(steps);
}

class FormulaPanel final : public Panel {
public:
    explicit FormulaPanel(FormulaEditor& text_editor) : text_editor_(&text_editor) {}

    [[nodiscard]] const char* title() const override { return "Formula"; }
    [[nodiscard]] bool wanted(const Scene& /*scene*/) const override { return true; }

    [[nodiscard]] std::string summary(const Scene& scene, const Status& /*status*/) const override {
        return formula_title(scene.formula);
    }

    void draw(Workspace& workspace, const Status& /*status*/) override {
        const Formula& formula = workspace.scene().formula;
        const bool hybrid = !formula.typed && (sole_family(formula.steps) == nullptr || formula.steps == edited_);
        if (draw_families(workspace, hybrid, *text_editor_)) {
            editor_.draw(workspace);
            edited_ = workspace.scene().formula.steps;
        } else if (formula.typed) {
            edited_.clear();
            parameters_.draw(workspace);
        } else {
            edited_.clear();
            draw_power(workspace);
        }
    }

private:
    void draw_power(Workspace& workspace) {
        static constexpr SceneNumber powers = scene_number("formula.power");
        const int power = workspace.scene().formula.steps.front().power;
        if (const auto moved = number_slider("Power", powers, power)) set_power(workspace, static_cast<int>(*moved));
        power_.draw("##power", std::to_string(power), [&](const Decimal& value) {
            set_power(workspace, static_cast<int>(whole_number(value, powers, powers.title)));
        });
    }

    FormulaEditor* text_editor_;
    ParameterControls parameters_;
    NumberField power_;
    HybridEditor editor_;
    std::vector<Step> edited_;  // as the editor left them: it stays open though they may be one plain step
};

}  // namespace

std::unique_ptr<Panel> make_formula_panel(FormulaEditor& editor) { return std::make_unique<FormulaPanel>(editor); }

}  // namespace hadal
