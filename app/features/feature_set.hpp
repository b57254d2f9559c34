// All the features, addressed as one.
#pragma once

#include "app/features/registry.hpp"

namespace hadal {

class FeatureSet {
public:
    explicit FeatureSet(const Context& context);

    // The side bar's panels, which must go before the set does.
    std::vector<std::unique_ptr<Panel>> take_panels() { return std::move(all_.panels); }
    [[nodiscard]] std::span<const Action> actions() const { return actions_; }

    bool take(const Event& event);
    void advance();
    [[nodiscard]] double still_for() const;
    [[nodiscard]] bool in_gesture() const;
    void interrupt();
    void cancel_exports();
    // Returns what the features have not reserved of `area`.
    FreeArea draw(FreeArea area);
    [[nodiscard]] Scene painted(Scene scene) const;
    [[nodiscard]] int samples() const;
    void adjust_status(Status& status) const;
    void finish();

private:
    Workspace* workspace_;
    Features all_;
    std::vector<Action> actions_;
};

}  // namespace hadal
