// What the engine has to show of the view, and how far it has come.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "render/scene/scene.hpp"

namespace hadal {

class Field;

struct Progress {
    double fraction = 0;                // of the samples, 0 to 1
    std::optional<double> orbit_steps;  // steps so far, while a reference orbit is being computed for this work
};

struct Picture {
    // Published Fields, each with its own View. Empty until the first one is ready.
    std::vector<std::shared_ptr<const Field>> fields;
    uint64_t version = 0;  // grows whenever `fields` changes
    bool settled = false;  // `fields` holds the finished picture of the scene last given to Engine::show
    Progress progress;

    uint64_t limit = 0;  // the iteration limit in use, 0 before the first Field
    CountRange range;    // the range that suits the newest Field; its span is 0 before the first

    std::string method;                // such as "perturbation, fp64"
    double kernel_ms = 0;              // the time that iterating took for the newest Field, from CUDA events on a GPU
    double iterations_per_second = 0;  // for that Field, skipped iterations included
    std::string error;                 // why this scene cannot be drawn, if it cannot
};

}  // namespace hadal
