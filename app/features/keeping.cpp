// The tools for keeping places.
#include "app/features/feature.hpp"

namespace hadal {

Features keeping_features(const Context& /*context*/) {
    Features all;
    all.panels.push_back(make_iterations_panel());
    all.panels.push_back(make_view_panel());
    return all;
}

}  // namespace hadal
