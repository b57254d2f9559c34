#include <cmath>

#include "app/panels/number_field.hpp"
#include "app/panels/panel.hpp"
#include "app/panels/widgets.hpp"
#include "app/panels/wording.hpp"

namespace hadal {
namespace {

class ViewPanel final : public Panel {
public:
    [[nodiscard]] const char* title() const override { return "View"; }

    [[nodiscard]] std::string summary(const Scene& scene, const Vitals& /*vitals*/) const override {
        return "zoom " + editable(scene.view.zoom, 3);
    }

    void draw(Workspace& workspace, const Vitals& /*vitals*/) override {
        const View& view = workspace.scene().view;
        const bool moving = workspace.camera().moving() || workspace.camera().dragging();
        const auto change = [&](const std::function<void(View&)>& edit) {
            View next = view;
            edit(next);
            workspace.jump_to(next);
        };
        row_label("Real");
        re_.draw("##re", view.center.re, moving,
                 [&](const Decimal& re) { change([&](View& v) { v.center.re = re; }); });
        row_label("Imag.");
        im_.draw("##im", view.center.im, moving,
                 [&](const Decimal& im) { change([&](View& v) { v.center.im = im; }); });
        row_label("Zoom");
        zoom_.draw("##zoom", editable(view.zoom, 6),
                   [&](const Decimal& zoom) { change([&](View& v) { v.zoom = zoom.wide(); }); });

        const auto rotate = [&](double degrees) { change([&](View& v) { v.rotation = degrees; }); };
        if (const auto moved = slider_row("Rotation", 0.5 + std::remainder(view.rotation, 360) / 360, 0.5)) {
            rotate(std::round(*moved * 360) - 180);
        }
        rotation_.draw("##rotation", editable(WideDouble(view.rotation), 4),
                       [&](const Decimal& degrees) { rotate(degrees.to_double()); });
        if (choice("Reset", false, share_of_row(1))) workspace.go_home();
        tooltip("Show the whole set (Home)");
    }

private:
    NumberField re_;
    NumberField im_;
    NumberField zoom_;
    NumberField rotation_;
};

}  // namespace

std::unique_ptr<Panel> make_view_panel() { return std::make_unique<ViewPanel>(); }

}  // namespace hadal
