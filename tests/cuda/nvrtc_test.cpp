// The stages compile at run time, with no standard library.
#include <gmock/gmock.h>
#include <nvrtc.h>

#include "render/plan/derived/derived_form.hpp"
#include "tests/support/backend_fixture.hpp"

namespace hadal::test {
namespace {

struct Compiled {
    std::string ptx;  // empty if it failed
    std::string log;
};

// `definitions` may use every stage.
Compiled compile(const std::string& definitions) {
    const std::string source = R"(
        #include "cuda/loops.cuh"
        #include "render/iterate/derived/power_minibrot.hpp"
        #include "render/iterate/gather/deep_walkers.hpp"
        #include "render/iterate/gather/gathering.hpp"
        #include "render/iterate/minibrot.hpp"
        #include "render/math/float_pair.hpp"
        namespace hadal {
    )" + definitions + "}";
    const std::array names{"cmath", "concepts", "cstddef", "cstdint", "cstring", "type_traits"};
    const std::vector<const char*> texts(names.size(), "#include \"cuda/nvrtc_shim.cuh\"");
    // The host's helpers in the same headers are not marked, and never used here.
    const std::array options{"-std=c++20", "--fmad=false", "--device-as-default-execution-space", "-arch=compute_75",
                             "-I" HADAL_SOURCE_FOLDER};
    nvrtcProgram program = nullptr;
    EXPECT_EQ(nvrtcCreateProgram(&program, source.c_str(), "test.cu", names.size(), texts.data(), names.data()),
              NVRTC_SUCCESS);
    Compiled compiled;
    size_t size = 0;
    if (nvrtcCompileProgram(program, options.size(), options.data()) == NVRTC_SUCCESS) {
        nvrtcGetPTXSize(program, &size);
        compiled.ptx.resize(size);
        nvrtcGetPTX(program, compiled.ptx.data());
    }
    nvrtcGetProgramLogSize(program, &size);
    compiled.log.resize(size - 1);
    nvrtcGetProgramLog(program, compiled.log.data());
    nvrtcDestroyProgram(&program);
    return compiled;
}

// Has the compiler check that the two sides lay out what they share alike.
template <class Stage>
std::string size_checks(const std::string& type) {
    const auto same_size = [](const std::string& name, size_t bytes) {
        return "static_assert(sizeof(" + name + ") == " + std::to_string(bytes) + ");\n";
    };
    return same_size(type, sizeof(Stage)) + same_size(type + "::State", sizeof(typename Stage::State)) +
           same_size("SliceArgs", sizeof(SliceArgs));
}

struct ListedStage {
    std::string key;
    std::string type;
    std::string checks;
};
#define HADAL_LIST_STAGE(key, ...) ListedStage{#key, #__VA_ARGS__, size_checks<__VA_ARGS__>(#__VA_ARGS__)},

void expect_compiled(const std::vector<ListedStage>& stages, bool defines_fp64) {
    std::string definitions;
    std::vector<std::string> keys;
    for (const auto& [key, type, checks] : stages) {
        definitions += checks;
        if (!defines_fp64 && key.ends_with("fp64")) continue;
        definitions.append("HADAL_DEFINE_STAGE(").append(key).append(", ").append(type).append(")\n");
        keys.push_back(key);
    }
    const Compiled compiled = compile(definitions);
    EXPECT_EQ(compiled.log, "");
    for (const std::string& key : keys) {
        const size_t entry = compiled.ptx.find(".entry hadal_" + key + "(");
        ASSERT_NE(entry, std::string::npos) << key;
        const std::string code = compiled.ptx.substr(entry, compiled.ptx.find(".entry ", entry + 1) - entry);
        EXPECT_EQ(code.find(".f64") != std::string::npos, key.ends_with("fp64")) << key;
    }
}

TEST(Nvrtc, EveryStageCompilesWithoutAWarning) { expect_compiled({HADAL_COUNTING_STAGES(HADAL_LIST_STAGE)}, true); }

// Those in doubles are slow to compile, and CompiledFormula's tests do that.
TEST(Nvrtc, GatheringInFloatsNeedsNoDoubles) { expect_compiled({HADAL_GATHERING_STAGES(HADAL_LIST_STAGE)}, false); }

TEST(Nvrtc, ATypedFormulaInFloatsNeedsNoDoubles) {
    const auto backend = make_cpu_backend();
    Formula formula;
    set_typed(formula, TypedFormula("start z = 0\nz = 0.3*sin(z) + sqrt(z)*log(z + 2)/(1 + z^2) + fold(z)^2 + c"));
    ASSERT_TRUE(formula.typed->has_offsets_in_floats());
    const Patch patch{{}, formula, {16, 9}, 0, 9, 100};
    for (const StageSource& source : DerivedForm(*backend, formula, {}, 100).sources(patch, NumberType::fp32)) {
        const Compiled compiled = compile(source.text);
        EXPECT_THAT(compiled.ptx, testing::HasSubstr(".f32")) << compiled.log;
        // Before the code come the headers' constants, used or not.
        const size_t code = compiled.ptx.find("\n{\n");
        ASSERT_NE(code, std::string::npos);
        EXPECT_EQ(compiled.ptx.find(".f64", code), std::string::npos) << source.type;
    }
}

TEST(Nvrtc, ATypeThatIsNoStageIsRefusedByName) {
    const Compiled compiled = compile("HADAL_DEFINE_STAGE(wrong, QuadraticRule)");
    EXPECT_EQ(compiled.ptx, "");
    EXPECT_THAT(compiled.log, testing::HasSubstr("run_stage"));
}

}  // namespace
}  // namespace hadal::test
