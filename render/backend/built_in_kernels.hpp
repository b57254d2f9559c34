// The stages and kernels that every back end is built with, each under its key. A new one is one line here.
#pragma once

#include "render/backend/kernel.hpp"
#include "render/color/average.hpp"
#include "render/color/compose.hpp"
#include "render/color/exponential_map.hpp"
#include "render/color/raw.hpp"
#include "render/color/sample_list.hpp"
#include "render/iterate/derived/perturbed.hpp"
#include "render/iterate/derived/power_minibrot.hpp"
#include "render/iterate/direct.hpp"
#include "render/iterate/gather/deep_walkers.hpp"
#include "render/iterate/gather/gathering.hpp"
#include "render/iterate/jumps.hpp"
#include "render/iterate/minibrot.hpp"
#include "render/iterate/offsets.hpp"
#include "render/iterate/sample_kernels.hpp"
#include "render/iterate/textbook.hpp"
#include "render/iterate/typed/interpreted.hpp"
#include "render/math/float_pair.hpp"

// Macros, because a key must also become the name of a CUDA function. Each calls X(key, type).
#define HADAL_BUILT_IN_STAGES(X) HADAL_COUNTING_STAGES(X) HADAL_GATHERING_STAGES(X)

#define HADAL_COUNTING_STAGES(X)                                     \
    X(direct_quadratic_fp32, Direct<float, QuadraticRule>)           \
    X(direct_quadratic_fp64, Direct<double, QuadraticRule>)          \
    X(direct_quadratic_dz_fp32, Direct<float, QuadraticRule, true>)  \
    X(direct_quadratic_dz_fp64, Direct<double, QuadraticRule, true>) \
    X(direct_cycle_fp32, Direct<float, CycleRule<float>>)            \
    X(direct_cycle_fp64, Direct<double, CycleRule<double>>)          \
    X(direct_cycle_dz_fp32, Direct<float, CycleRule<float>, true>)   \
    X(direct_cycle_dz_fp64, Direct<double, CycleRule<double>, true>) \
    X(interpreted_2_fp32, Interpreted<float, 2>)                     \
    X(interpreted_2_fp64, Interpreted<double, 2>)                    \
    X(interpreted_2_dz_fp32, Interpreted<float, 2, true>)            \
    X(interpreted_2_dz_fp64, Interpreted<double, 2, true>)           \
    X(interpreted_8_dz_fp32, Interpreted<float, 8, true>)            \
    X(interpreted_8_dz_fp64, Interpreted<double, 8, true>)           \
    X(perturbed_cycle_fp32, Perturbed<float, CycleShape>)            \
    X(perturbed_cycle_pair, Perturbed<FloatPair, CycleShape>)        \
    X(perturbed_cycle_fp64, Perturbed<double, CycleShape>)           \
    X(perturbed_2_fp32, Perturbed<float, TypedShape<2>>)             \
    X(perturbed_2_fp64, Perturbed<double, TypedShape<2>>)            \
    X(perturbed_8_fp64, Perturbed<double, TypedShape<8>>)            \
    X(minibrot_fp32, Minibrot<float>)                                \
    X(minibrot_fp64, Minibrot<double>)                               \
    X(minibrot_dz_fp32, Minibrot<float, true>)                       \
    X(minibrot_dz_fp64, Minibrot<double, true>)                      \
    X(bent_minibrot_fp64, BentMinibrot<false>)                       \
    X(bent_minibrot_dz_fp64, BentMinibrot<true>)                     \
    X(power_minibrot_fp32, PowerMinibrot<float>)                     \
    X(power_minibrot_fp64, PowerMinibrot<double>)                    \
    X(jumps_fp32, Jumps<float>)                                      \
    X(jumps_pair, Jumps<FloatPair>)                                  \
    X(jumps_fp64, Jumps<double>)                                     \
    X(jumps_dz_fp32, Jumps<float, true>)                             \
    X(jumps_dz_pair, Jumps<FloatPair, true>)                         \
    X(jumps_dz_fp64, Jumps<double, true>)                            \
    X(offsets_dz_fp32, Offsets<float, true>)                         \
    X(offsets_dz_pair, Offsets<FloatPair, true>)                     \
    X(offsets_dz_fp64, Offsets<double, true>)                        \
    X(offsets_fp32, Offsets<float>)                                  \
    X(offsets_pair, Offsets<FloatPair>)                              \
    X(offsets_fp64, Offsets<double>)

#define HADAL_GATHERING_STAGES(X)                                                \
    X(gather_quadratic_fp32, Gathering<RuleWalker<float, QuadraticRule>>)        \
    X(gather_quadratic_fp64, Gathering<RuleWalker<double, QuadraticRule>>)       \
    X(gather_cycle_fp32, Gathering<CycleWalker<float>>)                          \
    X(gather_cycle_fp64, Gathering<CycleWalker<double>>)                         \
    X(gather_typed_2_fp32, Gathering<TypedWalker<Interpreted<float, 2>>>)        \
    X(gather_typed_2_fp64, Gathering<TypedWalker<Interpreted<double, 2>>>)       \
    X(gather_typed_8_fp32, Gathering<TypedWalker<Interpreted<float, 8, true>>>)  \
    X(gather_typed_8_fp64, Gathering<TypedWalker<Interpreted<double, 8, true>>>) \
    X(gather_jumps_fp32, Gathering<QuadraticWalker<float>>)                      \
    X(gather_jumps_pair, Gathering<QuadraticWalker<FloatPair>>)                  \
    X(gather_jumps_fp64, Gathering<QuadraticWalker<double>>)                     \
    X(gather_perturbed_cycle_fp32, Gathering<DerivedCycleWalker<float>>)         \
    X(gather_perturbed_cycle_pair, Gathering<DerivedCycleWalker<FloatPair>>)     \
    X(gather_perturbed_cycle_fp64, Gathering<DerivedCycleWalker<double>>)        \
    X(gather_perturbed_2_fp32, Gathering<DerivedTypedWalker<float, 2>>)          \
    X(gather_perturbed_2_fp64, Gathering<DerivedTypedWalker<double, 2>>)         \
    X(gather_perturbed_8_fp64, Gathering<DerivedTypedWalker<double, 8>>)

#define HADAL_BUILT_IN_KERNELS(X)     \
    X(shade, ShadeKernel)             \
    X(average, AverageKernel)         \
    X(contrast, ContrastKernel)       \
    X(sample_mask, SampleMaskKernel)  \
    X(sample_list, SampleListKernel)  \
    X(resolve, ResolveKernel)         \
    X(light, LightKernel)             \
    X(raw, RawKernel)                 \
    X(shade_map, ShadeMapKernel)      \
    X(reproject, ReprojectKernel)     \
    X(compose, ComposeKernel)         \
    X(blend, BlendKernel)             \
    X(smooth_counts, CountKernel)     \
    X(distances, DistanceKernel)      \
    X(lattice, LatticeKernel)         \
    X(census, CensusKernel)           \
    X(textbook_fp32, Textbook<float>) \
    X(textbook_fp64, Textbook<double>)

namespace hadal {

#define HADAL_KERNEL_KEY(key, ...)                 \
    template <>                                    \
    struct KernelKey<__VA_ARGS__> {                \
        static constexpr const char* value = #key; \
    };
HADAL_BUILT_IN_STAGES(HADAL_KERNEL_KEY)
HADAL_BUILT_IN_KERNELS(HADAL_KERNEL_KEY)
#undef HADAL_KERNEL_KEY

}  // namespace hadal
