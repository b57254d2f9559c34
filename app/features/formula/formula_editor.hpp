// The dialog in which a formula is typed. The scene follows each text that has no mistake.
#pragma once

#include <map>

#include "app/features/feature.hpp"
#include "app/features/formula/formula_browser.hpp"
#include "app/features/formula/kept_parameters.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/source_field.hpp"

namespace hadal {

class FormulaEditor final : public Feature {
public:
    explicit FormulaEditor(const Context& context)
        : workspace_(&context.workspace),
          dialog_(context.workspace, "formula"),
          browser_(context),
          field_(context.workspace) {}

    // With the keyboard in its field.
    void open();

    std::vector<Action> actions() override;
    bool take(const Event& event) override;
    void advance() override;
    [[nodiscard]] double still_for() const override { return opening_ ? 0 : forever; }
    [[nodiscard]] bool in_gesture() const override { return field_.in_gesture() && dialog_.showing(); }
    void draw(const FreeArea& area) override;
    void finish() override { browser_.finish(); }

private:
    // A formula as the editor shows it.
    struct Source {
        std::string text;
        Language language = Language::hadal;
        bool built_in = false;
        bool operator==(const Source&) const = default;
    };

    static Source source_of(const Formula& formula);
    void show(Source source);
    void follow_scene();
    void begin_opening();
    bool finish_opening();
    void apply(const std::string& text);
    void take_from_library(const Scene& scene);
    void draw_saving();
    void draw_contents();

    Workspace* workspace_;
    Dialog dialog_;
    FormulaBrowser browser_;
    SourceField field_;
    std::string name_;  // to save it under
    Source source_;     // of the scene's formula; the field differs from it only by a mistake
    KeptParameters parameters_;
    std::map<std::string, std::string> functions_;  // for fn1 to fn4, kept as the parameters are
    bool opening_ = false;                          // the field is yet to get the keyboard
};

}  // namespace hadal
