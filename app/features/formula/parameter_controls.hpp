// Fields and sliders for the parameters of a typed formula, and lists for its fn1 to fn4.
#pragma once

#include <map>

#include "app/features/formula/coordinate_control.hpp"
#include "app/workspace/workspace.hpp"

namespace hadal {

class ParameterControls {
public:
    void draw(Workspace& workspace);

private:
    struct Parts {
        CoordinateControl re;
        CoordinateControl im;
    };

    std::map<std::string, Parts> controls_;  // by the parameter's name
    bool fine_ = false;
};

}  // namespace hadal
