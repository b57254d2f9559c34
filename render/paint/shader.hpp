#pragma once

#include "render/color/shading.hpp"
#include "render/plan/field.hpp"

namespace hadal {

// One that is not complete shows only its counts.
FieldView view_of(const Field& field);
// True if one of its built-in steps takes an absolute value.
bool is_creased(const Formula& formula);

// Keeps a Look ready on the back end, and colours Fields with it.
class Shader {
public:
    explicit Shader(Backend& backend) : backend_(&backend) {}

    // Takes a Look whose range is filled in, and the iteration limit. Returns true if colours change.
    bool adopt(const Look& look, uint64_t limit);
    // `pixels` lies on Side::backend and has the Field's size.
    void shade(const Field& field, Pixel* pixels) const;

    [[nodiscard]] const Shading& shading() const { return shading_; }

private:
    Backend* backend_;
    std::vector<Stop> stops_;
    Array<LinearRgb> gradient_;
    Array<float> encoding_;
    Shading shading_;
    ChannelSet channels_;
};

// True if the two give the same colours, at the same iteration limit.
bool look_alike(Look a, const Look& b);

}  // namespace hadal
