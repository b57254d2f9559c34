#include <random>

#include "render/backend/built_in_kernels.hpp"
#include "tests/support/backend_fixture.hpp"

namespace hadal::test {
namespace {

TEST(VectorCompose, GivesThePixelsOfTheKernelItself) {
    constexpr Size screen{75, 40};
    constexpr Size field{50, 31};
    std::mt19937 random(1);
    const auto between = [&](float from, float to) { return std::uniform_real_distribution(from, to)(random); };
    int later_sources = 0;
    for (int round = 0; round < 40; ++round) {
        std::vector<Pixel> pixels(field.area() * max_sources);
        for (Pixel& pixel : pixels) pixel = bits_as<Pixel>(random() % 97 == 0 ? 0 : uint32_t(random()) | 255U << 24U);
        ComposeKernel kernel;
        kernel.count = 1 + round % max_sources;
        kernel.width = screen.width;
        for (int i = 0; i < kernel.count; ++i) {
            const float scale = round < 4 ? 1 : between(0.1F, 1);
            const float turn = round < 20 ? 0 : between(-0.3F, 0.3F);
            const Complex<float> origin{std::round(between(-60, 60)) / 4, std::round(between(-60, 60)) / 4};
            kernel.sources[i] = {&pixels[field.area() * i], field, origin, {scale, -turn, turn, scale}};
        }
        std::vector<Pixel> expected;
        for (int i = 0; i < screen.width * screen.height; ++i) {
            const int row = i / screen.width;
            const Complex<float> at{static_cast<float>(i % screen.width), static_cast<float>(row)};
            expected.push_back(kernel.color(at));
            later_sources += kernel.sources[0].covers(kernel.sources[0].origin + kernel.sources[0].axes * at) ? 0 : 1;
        }
        for (const InstructionSet set : {InstructionSet::avx2, InstructionSet::avx512}) {
            std::vector<Pixel> found(screen.area());
            kernel.target = found.data();
            make_cpu_backend(1, set)->apply(kernel, screen);
            ASSERT_TRUE(found == expected) << round;
        }
    }
    EXPECT_GT(later_sources, 10'000);
}

}  // namespace
}  // namespace hadal::test
