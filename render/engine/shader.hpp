#pragma once

#include "render/color/shading.hpp"
#include "render/engine/field.hpp"

namespace hadal {

// Keeps a Look ready on the back end, and colours Fields with it.
class Shader {
public:
    explicit Shader(Backend& backend) : backend_(&backend) {}

    // Takes the Look of a scene whose automatic values are filled in. Returns true if colours change.
    bool adopt(const Scene& scene);
    // `pixels` lies on Side::backend and has the Field's size.
    void shade(const Field& field, Pixel* pixels) const;

private:
    Backend* backend_;
    std::vector<Stop> stops_;
    Array<Shade> gradient_;
    Shading shading_;
};

inline Pixel opaque(Color color) { return {color.red, color.green, color.blue, 255}; }

}  // namespace hadal
