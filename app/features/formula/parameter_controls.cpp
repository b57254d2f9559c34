#include "app/features/formula/parameter_controls.hpp"

#include <algorithm>

#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

void draw_function(Workspace& workspace, const FunctionChoice& current) {
    row_label(current.name);
    if (!begin_menu(current.name.c_str(), current.function, share_of_row(1))) return;
    for (const std::string_view function : choosable_functions()) {
        if (!ImGui::Selectable(std::string(function).c_str(), function == current.function)) continue;
        workspace.attempt([&] {
            workspace.edit([&](Scene& scene) {
                if (scene.formula.typed) scene.formula.typed->set_function(current.name, function);
            });
        });
    }
    end_menu();
}

}  // namespace

void ParameterControls::draw(Workspace& workspace) {
    const std::optional<TypedFormula> typed = workspace.scene().formula.typed;  // a copy, since edits replace it
    if (!typed) return;
    for (const FunctionChoice& function : typed->functions()) draw_function(workspace, function);
    const std::vector<Parameter>& parameters = typed->parameters();
    std::erase_if(controls_, [&](const auto& entry) {
        return std::ranges::count(parameters, entry.first, &Parameter::name) == 0;
    });
    const Reach reach = slider_reach(0, fine_);
    constexpr std::string_view advice = "let go at an end to go further";
    for (const Parameter& parameter : parameters) {
        const ComplexDecimal& value = parameter.value;
        const auto set = [&](const ComplexDecimal& next) {
            workspace.edit([&](Scene& scene) {
                if (scene.formula.typed) scene.formula.typed->set_parameter(parameter.name, next);
            });
        };
        ImGui::PushID(parameter.name.c_str());
        heading(parameter.name);
        Parts& parts = controls_[parameter.name];
        parts.re.draw("Real", value.re, reach, advice, [&](const Decimal& re) { set({re, value.im}); });
        parts.im.draw("Imag.", value.im, reach, advice, [&](const Decimal& im) { set({value.re, im}); });
        ImGui::PopID();
    }
    if (!parameters.empty()) draw_fine_switch(fine_, share_of_row(1));
}

}  // namespace hadal
