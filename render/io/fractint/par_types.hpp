// Fractint's built-in escape-time types, as formulas in its language. The texts are in assets/fractint_types.toml.
#pragma once

#include "render/io/fractint/par_settings.hpp"

namespace hadal {

// A parameter set's type, with all that the set says of it.
struct ParType {
    std::string text;             // without parameters' values, functions and inversion
    std::vector<Decimal> params;  // ten: the real and imaginary parts of p1 to p5
    std::string usual_corners;
    std::string usual_functions{};  // as `function=` gives them
    std::string left_out{};
    double bailout = 0;
    int shift = 0;  // Fractint's count, less the steps taken
};

// Throws InputError if Hadal has no such type. For `type=formula` the text is empty.
ParType par_type(const ParSettings& settings);

// Such as "(1.5, -2)".
std::string fractint_pair(const Decimal& re, const Decimal& im);

}  // namespace hadal
