#include "render/plan/gather/gathering_stage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numbers>

#include "render/formula/colouring/colouring_program.hpp"
#include "render/formula/cuda_source.hpp"
#include "render/plan/direct_plan.hpp"

namespace hadal {
namespace {

using StageCalls = std::span<const StageCall>;

// Each `take` takes what it needs from the front of the calls. False if they are of other types.
template <IterationStage Stage>
bool take(StageCalls& calls, Stage& stage) {
    if (calls.empty() || calls.front().key != KernelKey<Stage>::value) return false;
    std::memcpy(static_cast<void*>(&stage), calls.front().arguments.data(), sizeof stage);
    calls = calls.subspan(1);
    return true;
}

template <class Real, class Rule>
bool take(StageCalls& calls, RuleWalker<Real, Rule>& walker) {
    Direct<Real, Rule> direct;
    if (!take(calls, direct)) return false;
    walker = {direct.rule, direct.grid, direct.seed, direct.julia};
    return true;
}

template <class Stage>
bool take(StageCalls& calls, TypedWalker<Stage>& walker) {
    return take(calls, walker.stage);
}

template <class Stage, class Next>
bool take(StageCalls& calls, DerivedWalker<Stage, Next>& walker) {
    return take(calls, walker.stage) && take(calls, walker.next);
}

// Showing a sample to be inside would stop it, or move it onto its cycle.
template <class Real>
bool take(StageCalls& calls, QuadraticWalker<Real>& walker) {
    walker.has_minibrot = take(calls, walker.minibrot);
    if (!take(calls, walker.jumps) || !take(calls, walker.offsets)) return false;
    walker.minibrot.test_bulbs = walker.minibrot.test_multiplier = walker.jumps.test_bulbs = false;
    if constexpr (Offsets<Real>::hands_over) return take(calls, walker.last);
    return true;
}

// Each `type_of` names a walker in CUDA source, with the compiled stages of its calls, and adds their definitions.
std::string compiled_type(const StageCall& call, std::string& definitions) {
    definitions += call.source.value().definitions;
    return call.source.value().type;
}

template <class Real, class Rule>
std::string type_of(const RuleWalker<Real, Rule>& /*walker*/, StageCalls /*calls*/, std::string& /*definitions*/) {
    return std::is_same_v<Rule, QuadraticRule> ? fmt::format("RuleWalker<{}, QuadraticRule>", source_name<Real>)
                                               : fmt::format("CycleWalker<{}>", source_name<Real>);
}

template <class Real>
std::string type_of(const QuadraticWalker<Real>& /*walker*/, StageCalls /*calls*/, std::string& /*definitions*/) {
    return fmt::format("QuadraticWalker<{}>", source_name<Real>);
}

template <class Stage>
std::string type_of(const TypedWalker<Stage>& /*walker*/, StageCalls calls, std::string& definitions) {
    return fmt::format("TypedWalker<{}>", compiled_type(calls[0], definitions));
}

template <class Stage, class Next>
std::string type_of(const DerivedWalker<Stage, Next>& walker, StageCalls calls, std::string& definitions) {
    const std::string first = compiled_type(calls[0], definitions);
    return fmt::format("DerivedWalker<{}, {}>", first, type_of(walker.next, calls.subspan(1), definitions));
}

template <class Stage>
std::optional<StageCall> call_if_it_walks(StageCalls calls, const Gatherer<InterpretedColourings>& gatherer,
                                          std::span<const TypedColouring> colourings) {
    Stage stage{gatherer, {}};
    if (StageCalls rest = calls; !take(rest, stage.walker)) return std::nullopt;
    StageCall call = stage;
    std::string definitions = compiled_source(colourings);
    const std::string walker = type_of(stage.walker, calls, definitions);
    call.source = stage_source(sizeof stage, definitions, fmt::format("Gathering<{}, CompiledColourings>", walker));
    return call;
}

// An orbit that only just ends has the greatest fraction. With mixed powers that differs from phase to phase.
float age_shift_of(const Formula& formula) {
    const double log2_radius_norm = 2 * std::log2(escape_radius);
    const auto fraction_at = [&](SmoothingBias bias, double degree) {
        const double log_size = std::max(log2_radius_norm + bias.log2_norm, 1.0) * std::numbers::ln2 / 2;
        return 1 - std::log(log_size) / std::log(degree) - bias.count;
    };
    if (is_interpreted(formula)) return static_cast<float>(1 - fraction_at({}, 2));
    double greatest = std::numeric_limits<double>::lowest();
    for (const SmoothingBias bias : smoothing_biases(formula))
        greatest = std::max(greatest, fraction_at(bias, degree(formula)));
    return static_cast<float>(1 - greatest);
}

void add_needs(OrbitNeeds& needs, const TypedColouring& colouring) {
    using enum ColouringInput;
    const uint32_t steps = colouring.traits().steps;
    needs.whole_orbit |= steps == whole_orbit;
    if (steps != whole_orbit) needs.last_steps = std::max(needs.last_steps, steps);
    needs.any |= steps != 0 || std::ranges::any_of(std::array{z, prev, log_modulus, c, n},
                                                   [&](ColouringInput input) { return colouring.reads(input); });
}

}  // namespace

ColouringBatch::ColouringBatch(Backend& backend, const Field& field, size_t first) {
    const Patch& patch = field.patch;
    gatherer_.channels = field.channels();
    gatherer_.limit = patch.limit;
    gatherer_.degree = is_interpreted(patch.formula) ? 2 : static_cast<float>(degree(patch.formula));
    gatherer_.age_shift = age_shift_of(patch.formula);
    std::vector<GatheredColouring> gathered;
    int variables = 0;
    for (const TypedColouring& typed : std::span(patch.colourings).subspan(first)) {
        const ColouringProgram& program = typed.program();
        if (variables + program.layout().variables > max_gathered_variables) break;
        code_.push_back(backend.upload<Instruction>(program.code()));
        constants_.push_back(backend.upload<Complex<float>>(program.constants(typed.parameters())));
        const ColouringMachine machine(code_.back().get(), constants_.back().get(), program.layout());
        gathered.push_back({machine, variables, static_cast<int>(first + gathered.size())});
        variables += program.layout().variables;
        if (typed.traits().colours_outside) add_needs(gatherer_.outside, typed);
        if (typed.traits().colours_inside) add_needs(gatherer_.inside, typed);
    }
    colourings_ = std::span(patch.colourings).subspan(first, gathered.size());
    gathered_ = backend.upload<GatheredColouring>(gathered);
    gatherer_.colourings = {gathered_.get(), static_cast<int>(gathered.size())};
}

StageCall ColouringBatch::stage(const std::vector<StageCall>& stages) const {
#define HADAL_TRY_STAGE(key, ...) \
    if (auto call = call_if_it_walks<__VA_ARGS__>(stages, gatherer_, colourings_)) return std::move(*call);
    HADAL_GATHERING_STAGES(HADAL_TRY_STAGE)
#undef HADAL_TRY_STAGE
    throw std::logic_error("no walker goes with " + stages.front().key);
}

}  // namespace hadal
