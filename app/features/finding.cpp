// The tools for finding places.
#include "app/features/feature.hpp"

namespace hadal {

Features finding_features(const Context& /*context*/) {
    Features all;
    all.panels.push_back(make_julia_panel());
    return all;
}

}  // namespace hadal
