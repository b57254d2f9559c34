#include "render/formula/colouring/typed_colouring.hpp"

#include "render/formula/colouring/colouring_program.hpp"
#include "render/formula/parse.hpp"

namespace hadal {

TypedColouring::TypedColouring(std::string text) {
    const ColouringGraph colouring = parse_colouring(text);
    parameters_ = colouring.graph.parameters();
    try {
        parsed_ = std::make_shared<const Parsed>(std::move(text), colouring.traits, parameters_,
                                                 std::make_shared<const ColouringProgram>(colouring));
    } catch (const InputError& error) {
        throw FormulaError(error.what(), 0, 0);
    }
}

}  // namespace hadal
