#include "render/plan/stage_source.hpp"

#include <fmt/format.h>

#include "render/scene/formula.hpp"

namespace hadal {
namespace {

std::string fold_source(Fold fold) {
    return fmt::format("{{{}, {}, {}, {}}}", fold.abs_x, fold.abs_y, fold.negate_x, fold.negate_y);
}

}  // namespace

StageSource stage_source(size_t bytes, const std::string& definitions, const std::string& type) {
    const std::string key = fmt::format("compiled_{:016x}", std::hash<std::string>()(definitions + type));
    return {key,
            fmt::format("{0}static_assert(sizeof({2}) == {3});\nHADAL_DEFINE_STAGE({1}, {2})\n", definitions, key, type,
                        bytes),
            false, definitions, type};
}

std::string cycle_source(const std::vector<Step>& steps, uint32_t block_steps) {
    std::string block;
    for (size_t i = 0; i < block_steps; ++i) {
        const Step& step = steps[i % steps.size()];
        block +=
            fmt::format("z = StepData<Real>{{this->steps[{}].factor, 0, 0, 0, {}, {}, {}, {}}}.step(z, c, more...);\n",
                        i % steps.size(), step.power, fold_source(step.before), fold_source(step.after),
                        !(step.factor == Vec2{1, 0}));
    }
    return fmt::format(R"(template <class Real>
struct CompiledCycle : CycleRule<Real> {{
static constexpr int blocks_per_test = 2;
HADAL_HD static constexpr uint32_t block_steps() {{ return {}; }}
template <class... More>
HADAL_HD Complex<Real> steps_with(Complex<Real> z, Complex<Real> c, More&&... more) const {{
{}return z;
}}
HADAL_HD Complex<Real> block(Complex<Real> z, Complex<Real> c) const {{ return steps_with(z, c); }}
HADAL_HD Complex<Real> block(Complex<Real> z, Complex<Real> c, Tangents<Real, 2>& dz, Real dc) const {{
return steps_with(z, c, dz, dc, {});
}}
}};
)",
                       block_steps, block, is_conformal(steps));
}

}  // namespace hadal
