#include "render/plan/stage_source.hpp"

#include <fmt/core.h>

namespace hadal {
namespace {

std::string fold_source(const std::string& value, Fold fold) {
    return fmt::format("folded({}, Fold{{{}, {}, {}, {}}})", value, fold.abs_x, fold.abs_y, fold.negate_x,
                       fold.negate_y);
}

}  // namespace

StageSource stage_source(size_t bytes, const std::string& definitions, const std::string& type) {
    const std::string key = fmt::format("compiled_{:016x}", std::hash<std::string>()(definitions + type));
    return {key, fmt::format("{0}static_assert(sizeof({2}) == {3});\nHADAL_DEFINE_STAGE({1}, {2})\n", definitions, key,
                             type, bytes)};
}

std::string cycle_source(const std::vector<Step>& steps, uint32_t block_steps) {
    std::string block;
    for (size_t i = 0; i < block_steps; ++i) {
        const Step& step = steps[i % steps.size()];
        const std::string raised = fmt::format("raised({}, {})", fold_source("z", step.before), step.power);
        const std::string factor =
            step.factor == Vec2{1, 0} ? "" : fmt::format(" * this->steps[{}].factor", i % steps.size());
        block += fmt::format("z = {}{} + c;\n", fold_source(raised, step.after), factor);
    }
    return fmt::format(R"(template <class Real>
struct CompiledCycle : CycleRule<Real> {{
static constexpr int blocks_per_test = 2;
HADAL_HD static constexpr uint32_t block_steps() {{ return {}; }}
HADAL_HD Complex<Real> block(Complex<Real> z, Complex<Real> c) const {{
{}return z;
}}
}};
)",
                       block_steps, block);
}

}  // namespace hadal
