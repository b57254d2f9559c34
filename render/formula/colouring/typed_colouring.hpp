// A colouring that is given as text: a plain value, which is cheap to copy and to compare. See docs/colourings.md.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/formula/colouring/colouring_traits.hpp"

namespace hadal {

// A Look holds colourings, and the kernels include that. They are spared the exact numbers of graph.hpp.
class ColouringProgram;
struct ComplexDecimal;
struct Parameter;

class TypedColouring {
public:
    // Throws FormulaError. The parameters have their usual values.
    explicit TypedColouring(std::string text);

    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const ColouringTraits& traits() const;
    [[nodiscard]] const ColouringProgram& program() const;
    // True if the value depends on it.
    [[nodiscard]] bool reads(ColouringInput input) const;

    // Those with a `param` first, in the text's order.
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return *parameters_; }
    // The same, with the values that the text gives them.
    [[nodiscard]] const std::vector<Parameter>& usual_parameters() const;
    // Throws InputError, naming those that there are, if it has none of this name.
    void set_parameter(std::string_view name, const ComplexDecimal& value);

    bool operator==(const TypedColouring& other) const;

private:
    struct Parsed;

    std::shared_ptr<const Parsed> parsed_;
    std::shared_ptr<const std::vector<Parameter>> parameters_;
};

}  // namespace hadal
