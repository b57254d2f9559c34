// The tools for colouring the picture.
#include "app/features/feature.hpp"

namespace hadal {

Features look_features(const Context& /*context*/) {
    Features all;
    all.panels.push_back(make_palette_panel());
    return all;
}

}  // namespace hadal
