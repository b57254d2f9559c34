// A formula that is given as text: a plain value, which is cheap to copy and to compare.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "render/formula/framing.hpp"

namespace hadal {

enum class Language : uint8_t { hadal, fractint };

class TypedFormula {
public:
    // Throws FormulaError. The parameters have their usual values. Any `functions` that the text does not use are
    // ignored.
    explicit TypedFormula(std::string text, Language language = Language::hadal,
                          const std::vector<FunctionChoice>& functions = {});

    [[nodiscard]] const std::string& text() const { return parsed_->text; }
    [[nodiscard]] Language language() const { return parsed_->language; }
    [[nodiscard]] const Graph& graph() const { return parsed_->graph; }
    [[nodiscard]] const FormulaProgram& program() const { return *parsed_->program; }
    // The same with its derivative. Null if that or its perturbed form would be too large, or its test has no measure.
    [[nodiscard]] const FormulaProgram* tangent_program() const;
    // True if the next value of a variable depends on such a node.
    [[nodiscard]] bool steps_read(Op op) const;
    // d if this is plain z^d + c with the usual start and test, for a d that the built-in stages have.
    [[nodiscard]] std::optional<int> plain_power() const { return parsed_->plain_power; }
    // For the usual values of its parameters. It takes milliseconds, so it is found when first asked for.
    [[nodiscard]] const Framing& framing() const;

    // In the graph's order.
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }
    // The same, with the values that the text gives them.
    [[nodiscard]] const std::vector<Parameter>& usual_parameters() const { return graph().parameters(); }
    // Throws InputError, naming those that there are, if it has none of this name.
    void set_parameter(std::string_view name, const ComplexDecimal& value);

    // Those of fn1 to fn4 that the text uses.
    [[nodiscard]] const std::vector<FunctionChoice>& functions() const { return graph().functions; }
    // Throws InputError, naming the choices, unless these are of functions() and of choosable_functions().
    void set_function(std::string_view name, std::string_view function);

    // What it reads of the picture or of chance, such as "whitesq" or "rand".
    [[nodiscard]] const std::vector<std::string_view>& view_names() const { return graph().view_names; }
    // True if a sample that escapes may depend on the iteration limit.
    [[nodiscard]] bool reads_limit() const { return graph().reads(ViewInput::limit); }
    // True if a point's count may depend on the view or the picture's size.
    [[nodiscard]] bool reads_screen() const;

    // Such as "it reads rand", if it has no perturbed form and so goes no deeper than doubles do.
    [[nodiscard]] const std::optional<std::string>& why_not_deep() const;
    // True if its perturbed form can be stepped in floats, with these parameters.
    [[nodiscard]] bool has_offsets_in_floats() const;

    bool operator==(const TypedFormula& other) const {
        return parameters_ == other.parameters_ &&
               (parsed_ == other.parsed_ ||
                (text() == other.text() && language() == other.language() && functions() == other.functions()));
    }

private:
    struct Parsed {
        std::string text;
        Language language;
        Graph graph;
        std::shared_ptr<const FormulaProgram> program;
        std::optional<int> plain_power;
        mutable std::once_flag framed{};
        mutable Framing framing{};
        mutable std::once_flag derived{};
        mutable std::optional<std::string> why_not_deep{};
        mutable bool offsets_suit_floats = true;
        mutable bool offsets_fit_tangents = true;
        mutable std::once_flag differentiated{};
        mutable std::shared_ptr<const FormulaProgram> tangent_program{};
    };

    std::shared_ptr<const Parsed> parsed_;
    std::vector<Parameter> parameters_;
};

// What fn1 to fn4 may stand for.
std::span<const std::string_view> choosable_functions();

// "0.5+0.2i", "-3i" or "2". Throws InputError.
ComplexDecimal parse_complex(std::string_view text);

}  // namespace hadal
