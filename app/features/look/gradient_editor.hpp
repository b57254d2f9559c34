// A window in which a gradient is changed stop by stop. A click on the picture finds its place in the gradient.
#pragma once

#include <string>

#include "app/features/look/palette_catalog.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/number_field.hpp"

namespace hadal {

class GradientEditor final : public Feature {
public:
    GradientEditor(const Context& context, LookEditor& look, PaletteCatalog& catalog)
        : workspace_(&context.workspace),
          backend_(&context.backend),
          status_(&context.status),
          look_(&look),
          catalog_(&catalog),
          dialog_(context.workspace, "gradient editor") {}

    std::vector<Action> actions() override;
    bool take(const Event& event) override;
    void advance() override;
    void draw(const FreeArea& area) override;

    void toggle();
    [[nodiscard]] bool showing() const { return dialog_.showing() && workspace_->layout().panels; }

private:
    // A place that was clicked.
    struct Probe {
        Vec2 pixel;
        View view;
        Size screen;
        std::optional<double> position{};  // in the gradient, if that colours it
    };

    [[nodiscard]] const Palette& palette() const { return look_->gradient().palette; }
    [[nodiscard]] std::optional<double> position_at(Vec2 pixel) const;
    void change(const std::function<void(Palette&)>& how);
    void delete_selected();
    void draw_bar();
    void work_bar(float left, float travel, float handles_top);
    void draw_stop_controls();
    void draw_saving();
    void draw_contents();

    Workspace* workspace_;
    Backend* backend_;
    const Status* status_;
    LookEditor* look_;
    PaletteCatalog* catalog_;
    Dialog dialog_;
    size_t selected_ = 0;          // brought within the stops before each use, since undo may take some away
    float grip_ = 0;               // pixels from the dragged stop to the pointer
    std::optional<Vec2> pressed_;  // on the picture
    std::optional<Probe> probe_;
    NumberField position_;
    std::string name_;  // to save it under
};

}  // namespace hadal
