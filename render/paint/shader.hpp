#pragma once

#include "render/color/shading.hpp"
#include "render/plan/field.hpp"

namespace hadal {

// Some rows of a picture of the formula, as shading reads them.
FieldView view_of(const Formula& formula, const Channels& channels, Size size, int first_row, int picture_height);
// One that is not complete shows only its counts.
FieldView view_of(const Field& field);

// What an Encoding reads.
std::vector<float> encoding_table();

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
    struct Table {
        std::vector<Stop> stops;
        Array<GradientEntry> entries;
    };

    // Keeps a table for each gradient that the Look shows, and no other. Returns true if one is new.
    bool adopt_gradients(const Look& look);

    Backend* backend_;
    std::vector<Table> tables_;
    std::vector<LayerShading> layers_;
    Array<LayerShading> uploaded_layers_;
    Array<float> encoding_;
    Shading shading_;
    std::vector<TypedColouring> colourings_;
};

// Where in its gradient a layer takes the colour of one of a Field's samples, from 0 to 1. Nothing if the layer leaves
// that sample clear. The Look's range is filled in.
std::optional<double> gradient_position(Backend& backend, const Field& field, int column, int row, const Look& look,
                                        const Layer& layer);

// True if the two give the same colours, at the same iteration limit.
bool look_alike(Look a, const Look& b);

}  // namespace hadal
