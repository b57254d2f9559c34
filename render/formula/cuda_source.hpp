#pragma once

#include <span>
#include <string>

#include "render/formula/colouring/typed_colouring.hpp"
#include "render/formula/offsets/offset_interpreter.hpp"

namespace hadal {

// The C++ of `template <class Real> struct Compiled`, which stands in for an Interpreter of these instructions: the
// same bytes and the same results, from straight-line code. It is made of numbers alone, so no user's text is in it.
// The parameters are still read from memory, so moving one compiles nothing.
std::string compiled_source(std::span<const Instruction> instructions, const FormulaLayout& layout,
                            std::span<const Vec2> constants);
// Likewise `template <class Real, class Shape, bool FindsPeriods> struct CompiledOffsets`, for an OffsetInterpreter's
// steps. Finding periods takes a second copy of them, which more than doubles the time to compile.
std::string compiled_source(std::span<const Instruction> instructions, const OffsetLayout& layout);
// Likewise `struct CompiledColourings`, for the InterpretedColourings of a batch.
std::string compiled_source(std::span<const TypedColouring> colourings);

}  // namespace hadal
