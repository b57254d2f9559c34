#include "app/features/formula/coordinate_control.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/ui/widgets.hpp"
#include "app/ui/wording.hpp"

namespace hadal {

Reach slider_reach(int decades, bool fine) {
    const WideDouble unit = wide_exp2(-decades * std::log2(10.0));
    return fine ? Reach{unit * 0.01, decades + 6} : Reach{unit * 2.0, decades + 3};
}

void draw_fine_switch(bool& fine, float width) {
    if (choice("Fine sliders", fine, width)) fine = !fine;
    tooltip("Makes the sliders 200 times finer");
}

void CoordinateControl::draw(const char* label, const Decimal& value, const Reach& reach, std::string_view advice,
                             const NumberField::Accept& accept) {
    ImGui::PushID(label);
    const auto share = [&] { return ((value - middle_).wide() / reach.radius).plain(); };
    if (reach.whole) {
        middle_ = value - value.rounded(reach.places);  // the digits that the slider does not set
    } else if (places_ != reach.places || (std::abs(share()) >= 0.999 && !ImGui::IsAnyItemActive())) {
        middle_ = value;  // also when the knob is let go at an end, so that it can go on
    }
    places_ = reach.whole ? 0 : reach.places;

    row_label(label);
    field_.draw("##value", value, false, accept);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(5));
    const double position = 0.5 + share() / 2;
    if (const auto moved = slider("slider", position, share_of_row(1), 0.5)) {
        const Decimal offset = Decimal::rounded(reach.radius * (2 * *moved - 1), reach.places);
        field_.attempt([&] { accept(middle_ + offset); });
    }
    tooltip(fmt::format("Reaches {} either side; {}", editable(reach.radius, 3), advice));
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
    ImGui::PopID();
}

}  // namespace hadal
