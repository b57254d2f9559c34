#pragma once

#include "render/io/fractint/par_settings.hpp"
#include "render/scene/view.hpp"

namespace hadal {

// The view of `corners=` or `center-mag=`, or else of `usual_corners`. It is as high as Fractint's screen.
View par_view(const ParSettings& settings, std::string_view usual_corners);

}  // namespace hadal
