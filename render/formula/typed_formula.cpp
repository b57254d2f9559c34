#include "render/formula/typed_formula.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/formula/functions.hpp"
#include "render/formula/offsets/offset_program.hpp"
#include "render/formula/parse.hpp"
#include "render/formula/program.hpp"
#include "render/math/quote.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

constexpr int highest_plain_power = 16;

// Equal nodes are one node, so it is enough to build z^d + c again and compare.
std::optional<int> plain_power_of(Graph graph) {
    graph.allow_derived_nodes();
    const Variable z = graph.variables.front();
    if (graph.variables.size() != 1 || (z.start && z.start != graph.number("0"))) return std::nullopt;
    if (graph.goes_on != graph.add(Op::less_equal, graph.add(Op::norm, z.next), graph.number("65536")))
        return std::nullopt;
    for (int power = 2; power <= highest_plain_power; ++power) {
        const NodeId raised = raise_to(graph, graph.variable(0), graph.number(std::to_string(power)));
        if (z.next == graph.add(Op::add, raised, graph.add(Op::c))) return power;
    }
    return std::nullopt;
}

}  // namespace

TypedFormula::TypedFormula(std::string text, Language language, const std::vector<FunctionChoice>& functions) {
    Graph graph = language == Language::hadal ? parse_typed(text) : parse_fractint(text, functions);
    parameters_ = graph.parameters();
    try {
        auto program = std::make_shared<const FormulaProgram>(graph);
        const std::optional<int> power = plain_power_of(graph);
        parsed_ =
            std::make_shared<const Parsed>(std::move(text), language, std::move(graph), std::move(program), power);
    } catch (const InputError& error) {
        throw FormulaError(error.what(), 0, 0);
    }
}

const Framing& TypedFormula::framing() const {
    std::call_once(parsed_->framed, [this] {
        if (!plain_power()) parsed_->framing = find_framing(program(), usual_parameters());
    });
    return parsed_->framing;
}

const std::optional<std::string>& TypedFormula::why_not_deep() const {
    std::call_once(parsed_->derived, [this] {
        if (reads_screen()) {
            std::vector<std::string_view> names = view_names();
            std::erase(names, "maxit");
            parsed_->why_not_deep = fmt::format("it reads {}", fmt::join(names, ", "));
            return;
        }
        try {
            for (const bool julia : {false, true}) {
                const OffsetProgram offsets(graph(), julia, program().layout().start_kind);
                parsed_->offsets_suit_floats &= offsets.is_small() && offsets.form.suits_float_offsets;
                parsed_->offsets_fit_tangents &= offsets.tangent.has_value();
            }
        } catch (const InputError&) {
            parsed_->why_not_deep = "its perturbed form holds too many values at once";
        }
    });
    return parsed_->why_not_deep;
}

const FormulaProgram* TypedFormula::tangent_program() const {
    std::call_once(parsed_->differentiated, [this] {
        if (program().layout().criteria == 0 || (!why_not_deep() && !parsed_->offsets_fit_tangents)) return;
        try {
            parsed_->tangent_program = std::make_shared<const FormulaProgram>(graph(), &program());
        } catch (const InputError&) {
            parsed_->tangent_program = nullptr;
        }
    });
    return parsed_->tangent_program.get();
}

bool TypedFormula::steps_read(Op op) const {
    std::vector<NodeId> nexts;
    std::ranges::transform(graph().variables, std::back_inserter(nexts), &Variable::next);
    const std::vector<bool> read = graph().read_by(nexts);
    for (size_t id = 0; id < read.size(); ++id) {
        if (read[id] && graph().nodes()[id].op == op) return true;
    }
    return false;
}

bool TypedFormula::has_offsets_in_floats() const {
    return !why_not_deep() && parsed_->offsets_suit_floats && program().suits_floats(parameters_);
}

void TypedFormula::set_parameter(std::string_view name, const ComplexDecimal& value) {
    set_parameter_in(parameters_, "the formula", name, value);
}

void TypedFormula::set_function(std::string_view name, std::string_view function) {
    std::vector<FunctionChoice> chosen = functions();
    const auto slot = std::ranges::find(chosen, lower_case(std::string(name)), &FunctionChoice::name);
    if (slot == chosen.end()) throw InputError("the formula does not use " + in_quotes(name));
    slot->function = lower_case(std::string(function));
    if (std::ranges::count(choosable_functions(), slot->function) == 0) {
        throw InputError(fmt::format("unknown function {}; choose from {}", in_quotes(function),
                                     fmt::join(choosable_functions(), ", ")));
    }
    parsed_ = TypedFormula(text(), language(), chosen).parsed_;
}

bool TypedFormula::reads_screen() const {
    return std::ranges::any_of(view_names(), [](std::string_view name) { return name != "maxit"; });
}

std::span<const std::string_view> choosable_functions() {
    static constexpr auto names = std::to_array<std::string_view>(
        {"sin",   "cos",   "tan",   "cotan", "sinh", "cosh",  "tanh",  "cotanh", "cosxx", "exp",  "log",
         "sqr",   "sqrt",  "recip", "ident", "conj", "flip",  "abs",   "cabs",   "asin",  "acos", "atan",
         "asinh", "acosh", "atanh", "floor", "ceil", "trunc", "round", "zero",   "one"});
    return names;
}

ComplexDecimal parse_complex(std::string_view text) {
    std::string word;
    std::ranges::copy_if(text, std::back_inserter(word), [](char letter) { return letter != ' '; });
    for (size_t minus = 0; (minus = word.find("−")) != std::string::npos;) word.erase(minus + 1, 2)[minus] = '-';
    if (!word.ends_with('i') && !word.ends_with('I')) return {Decimal::parse(word)};
    word.pop_back();
    if (word.ends_with('*')) word.pop_back();
    // The imaginary part begins at the last sign that is not an exponent's.
    size_t split = word.find_last_of("+-");
    while (split != std::string::npos && split != 0 && (word[split - 1] == 'e' || word[split - 1] == 'E'))
        split = word.find_last_of("+-", split - 1);
    if (split == std::string::npos) split = 0;
    std::string imaginary = word.substr(split);
    if (imaginary.empty() || imaginary == "+" || imaginary == "-") imaginary += '1';
    return {split == 0 ? Decimal() : Decimal::parse(word.substr(0, split)), Decimal::parse(imaginary)};
}

}  // namespace hadal
