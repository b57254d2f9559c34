#include "render/formula/colouring/typed_colouring.hpp"

#include "render/formula/colouring/colouring_program.hpp"
#include "render/formula/parse.hpp"

namespace hadal {

struct TypedColouring::Parsed {
    std::string text;
    std::vector<Parameter> usual_parameters;
    ColouringProgram program;
};

TypedColouring::TypedColouring(std::string text) {
    ColouringGraph colouring = parse_colouring(text);
    parameters_ = std::make_shared<const std::vector<Parameter>>(colouring.graph.parameters());
    try {
        parsed_ = std::make_shared<const Parsed>(std::move(text), *parameters_, ColouringProgram(std::move(colouring)));
    } catch (const InputError& error) {
        throw FormulaError(error.what(), 0, 0);
    }
}

const std::string& TypedColouring::text() const { return parsed_->text; }
const ColouringTraits& TypedColouring::traits() const { return program().layout().traits; }
const ColouringProgram& TypedColouring::program() const { return parsed_->program; }
bool TypedColouring::reads(ColouringInput input) const { return program().reads(input); }
const std::vector<Parameter>& TypedColouring::usual_parameters() const { return parsed_->usual_parameters; }

void TypedColouring::set_parameter(std::string_view name, const ComplexDecimal& value) {
    std::vector<Parameter> changed = parameters();
    set_parameter_in(changed, "the colouring", name, value);
    parameters_ = std::make_shared<const std::vector<Parameter>>(std::move(changed));
}

bool TypedColouring::operator==(const TypedColouring& other) const {
    return (parameters_ == other.parameters_ || parameters() == other.parameters()) &&
           (parsed_ == other.parsed_ || text() == other.text());
}

}  // namespace hadal
