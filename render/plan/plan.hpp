#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "render/backend/built_in_kernels.hpp"
#include "render/deep/critical_orbits.hpp"

namespace hadal {

// For a Plan with a stage that may mark samples to be done again, by other stages.
class Redo {
public:
    Redo() = default;
    Redo(const Redo&) = delete;
    Redo(Redo&&) = delete;
    Redo& operator=(const Redo&) = delete;
    Redo& operator=(Redo&&) = delete;
    virtual ~Redo() = default;

    // In the back end's memory; not 0 for those samples.
    [[nodiscard]] virtual uint8_t* marks() const = 0;
    // Once every sample has ended: true if any is marked.
    virtual bool is_needed() = 0;
    // After that. It waits for about `seconds`, and gives none if they are not ready by then.
    virtual std::vector<StageCall> stages(double seconds) = 0;
};

// How to iterate one Patch.
struct Plan {
    std::vector<StageCall> stages;  // in the order that a sample goes through them
    std::string method;
    std::shared_ptr<const void> tables{};  // keeps alive what the stages point to
    uint64_t orbit_steps = 0;              // of the reference, if there is one
    bool orbit_is_cut = false;             // by the limit, so that its length says nothing of the place
    CriticalOrbits seed{};                 // of a Julia set
    bool provisional = false;              // good enough for a preview only; a better plan is on its way
    std::shared_ptr<Redo> redo{};          // if there is one, the Plan serves one Pass
    // If the Patch has typed colourings: the Plan for its counts alone, whose stages they are gathered with.
    std::shared_ptr<const Plan> plain{};
};

// Gives nothing while a reference is awaited.
using MakePlan = std::function<std::optional<Plan>(const Patch&)>;

}  // namespace hadal
