#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/engine/kernels.hpp"

namespace hadal {

// How to iterate one Patch.
struct Plan {
    std::vector<AnyStage> stages;  // in the order that a sample goes through them
    std::string method;
    std::shared_ptr<const void> tables{};  // keeps alive what the stages point to
    uint64_t orbit_steps = 0;              // of the reference, if there is one
    bool provisional = false;              // good enough for a preview only; a better plan is on its way
};

}  // namespace hadal
