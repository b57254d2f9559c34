// A point's reference orbits and their tables, ready on the back end.
#pragma once

#include <memory>

#include "render/deep/orbit.hpp"
#include "render/plan/field.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

enum class NumberType : uint8_t { fp32, fp32_pair, fp64 };

inline std::string perturbation_method(NumberType type) {
    return std::string("perturbation, ") +
           (type == NumberType::fp64 ? "fp64" : (type == NumberType::fp32 ? "fp32" : "fp32 pairs"));
}

struct ReferenceSpec {
    Formula formula;
    Point center;
    WideDouble spacing;  // of the samples that it is made for
    uint64_t limit = 0;
    NumberType type = NumberType::fp64;
    CriticalOrbits seed{};    // of a Julia set
    bool may_repeat = false;  // its orbit may skip periods, which typed colourings could not be gathered along
};

// True if rounding z itself to a double is too coarse for the seed. Samples then stay offsets from the orbit of 0,
// which goes on until it escapes.
inline bool keeps_offsets(const CriticalOrbits& seed) { return seed.digits_needed > RealTraits<double>::digits; }

// It never changes, so jobs share it.
class Reference {
public:
    explicit Reference(ReferenceSpec made_for) : spec(std::move(made_for)) {}
    Reference(const Reference&) = delete;
    Reference(Reference&&) = delete;
    Reference& operator=(const Reference&) = delete;
    Reference& operator=(Reference&&) = delete;
    virtual ~Reference() = default;

    // `reach` is how far, in samples, the picture's samples may lie from the orbit.
    [[nodiscard]] virtual Plan plan(const Patch& patch, double reach) const = 0;

    // The highest limit that it serves is spec.limit, which is max_iterations if the orbits ended by themselves.
    ReferenceSpec spec;
    uint64_t steps = 0;   // of all its orbits
    uint64_t points = 0;  // that are stored of those
};

// Computes the orbits and tables; slow. Throws Cancelled, or std::length_error if they would not fit in memory.
std::shared_ptr<const Reference> build_reference(Backend& backend, const ReferenceSpec& spec, BuildControl& control);

}  // namespace hadal
