// A formula as a TOML table: a family and a power, or a cycle of steps.
#pragma once

#include "render/formula/colouring/typed_colouring.hpp"
#include "render/io/toml_reader.hpp"
#include "render/scene/formula.hpp"

namespace hadal {

// As the constructor, but a mistake is an InputError that names its line and what stands there.
TypedFormula typed_formula_from(const std::string& text, Language language);

Formula read_formula(const TomlValue& table);
std::string formula_keys(const Formula& formula);

// The keys `text` and `parameters`, which a colouring has as a formula does.
TypedColouring read_typed_colouring(const TomlValue& table);
std::string typed_colouring_keys(const TypedColouring& typed);

// A coordinate with all its digits, in quotes.
std::string coordinate_text(const Decimal& value);

}  // namespace hadal
