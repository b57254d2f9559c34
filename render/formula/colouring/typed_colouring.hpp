// A colouring that is given as text: a plain value, which is cheap to copy and to compare. See docs/colourings.md.
#pragma once

#include <memory>

#include "render/formula/colouring/colouring_traits.hpp"
#include "render/formula/graph.hpp"

namespace hadal {

class ColouringProgram;

class TypedColouring {
public:
    // Throws FormulaError. The parameters have their usual values.
    explicit TypedColouring(std::string text);

    [[nodiscard]] const std::string& text() const { return parsed_->text; }
    [[nodiscard]] const ColouringTraits& traits() const { return parsed_->traits; }
    [[nodiscard]] const ColouringProgram& program() const { return *parsed_->program; }

    // Those with a `param` first, in the text's order.
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
    // The same, with the values that the text gives them.
    [[nodiscard]] const std::vector<Parameter>& usual_parameters() const { return parsed_->usual_parameters; }
    // Throws InputError, naming those that there are, if it has none of this name.
    void set_parameter(std::string_view name, const ComplexDecimal& value) {
        set_parameter_in(parameters_, "the colouring", name, value);
    }

    bool operator==(const TypedColouring& other) const {
        return parameters_ == other.parameters_ && (parsed_ == other.parsed_ || text() == other.text());
    }

private:
    struct Parsed {
        std::string text;
        ColouringTraits traits;
        std::vector<Parameter> usual_parameters;
        std::shared_ptr<const ColouringProgram> program;
    };

    std::shared_ptr<const Parsed> parsed_;
    std::vector<Parameter> parameters_;
};

}  // namespace hadal
