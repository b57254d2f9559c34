#include "render/io/export.hpp"

#include <gmock/gmock.h>
#include <stb_image.h>

#include <thread>

#include "render/io/files.hpp"
#include "render/io/input_file.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Pixel> test_card(Size size) {
    const auto wave = [](double phase) { return static_cast<uint8_t>(128 + 120 * std::sin(phase)); };
    std::vector<Pixel> pixels;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x)
            pixels.push_back({wave(x / 3.0), wave(y / 4.0 + 1), wave(x / 5.0 - y), 255});
    }
    return pixels;
}

// In bands of five rows.
void export_card(const std::filesystem::path& path, Size size, const Scene& scene = default_scene()) {
    const std::vector<Pixel> pixels = test_card(size);
    Export file(path, size);
    for (int row = 0; row < size.height; row += 5) {
        const int rows = std::min(5, size.height - row);
        file.write({scene,
                    row,
                    rows,
                    std::span(pixels).subspan(Size{size.width, row}.area(), Size{size.width, rows}.area()),
                    {}});
    }
    file.finish(scene);
}

// The most by which a sample of the decoded file differs from the test card. `channels` is 3, or 1 for grey.
int worst_error(const std::filesystem::path& path, Size size, int channels) {
    Size found;
    int found_channels = 0;
    const std::unique_ptr<uint8_t, void (*)(void*)> data(
        stbi_load(path.string().c_str(), &found.width, &found.height, &found_channels, 0), stbi_image_free);
    if (!data || found != size || found_channels != channels) return 256;
    int worst = 0;
    const uint8_t* sample = data.get();
    for (const auto [red, green, blue, alpha] : test_card(size)) {
        const auto luma = static_cast<uint8_t>(std::lround(0.299 * red + 0.587 * green + 0.114 * blue));
        for (const int level : channels == 1 ? std::vector{luma} : std::vector{red, green, blue}) {
            worst = std::max(worst, std::abs(*sample++ - level));
        }
    }
    return worst;
}

TEST(Export, AnotherDecoderSeesThePixelsAtAnySize) {
    const ScratchFolder folder;
    for (const Size size : {Size{1, 1}, Size{2, 11}, Size{7, 1}, Size{64, 10}, Size{701, 333}}) {
        for (const auto& [name, channels, tolerance] : std::vector<std::tuple<std::string, int, int>>{
                 {"a.png", 3, 0}, {"a.BMP", 3, 0}, {"a.ppm", 3, 0}, {"a.pgm", 1, 1}, {"a.jpg", 3, 16}}) {
            export_card(folder / name, size);
            EXPECT_LE(worst_error(folder / name, size, channels), tolerance) << name << " " << size.width;
        }
    }
    EXPECT_THAT(folder.names(), ElementsAre("a.BMP", "a.jpg", "a.pgm", "a.png", "a.ppm"));
}

TEST(Export, APngsStripsJoinIntoOneStream) {
    const ScratchFolder folder;
    // Many rows to a strip and a last one that is short, then rows that are longer than a strip.
    for (const Size size : {Size{701, 333}, Size{90'000, 3}}) {
        const auto path = save_new_png(folder.path(), "a", default_scene(), size, test_card(size));
        EXPECT_EQ(worst_error(path, size, 3), 0);
        EXPECT_EQ(open_scene(path), default_scene());  // libpng checks the sums, which stb_image passes over
    }
}

TEST(Export, ANumberGoesBeforeTheWholeEnding) {
    const ScratchFolder folder;
    Export file(folder.write("a.f3.toml", "earlier"), {1, 1});
    EXPECT_EQ(file.finish(default_scene(), IfTaken::number), folder / "a-2.f3.toml");
}

TEST(Export, TheSceneTravelsWithTheFileHoweverLong) {
    const ScratchFolder folder;
    Dice dice;
    Scene scene = default_scene();
    scene.look.palette.name = "Süß";
    for (const int places : {10, 200'000}) {
        scene.view.center.im = Decimal::parse(dice.coordinate(places));
        for (const char* name : {"a.png", "a.JPEG", "a.toml"}) {
            export_card(folder / name, {9, 7}, scene);
            EXPECT_TRUE(open_scene(folder / name) == scene) << name << " " << places;
        }
    }
}

TEST(Export, AnUnfinishedFileLeavesTheOldOneAndNothingElse) {
    const ScratchFolder folder;
    const Scene scene = default_scene();
    const std::vector<Pixel> pixels = test_card({4, 2});
    for (const char* name : {"old.png", "old.jpg"}) {
        Export(folder.write(name, "earlier"), {4, 4}).write({scene, 0, 2, pixels, {}});
        EXPECT_EQ(folder.read(name), "earlier");
    }
    EXPECT_THAT(folder.names(), ElementsAre("old.jpg", "old.png"));
}

TEST(Export, WritesThroughALink) {
    const ScratchFolder folder;
    std::error_code fault;
    std::filesystem::create_symlink(folder.write("real.png", "earlier"), folder / "link.png", fault);
    if (fault == std::errc::function_not_supported) GTEST_SKIP() << "this C++ library knows no links";
    export_card(folder / "link.png", {3, 3});
    EXPECT_EQ(worst_error(folder / "real.png", {3, 3}, 3), 0);
}

TEST(Export, RefusesBeforeAnyWork) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "d.png");
    const auto verdict = [&](const char* name, Size size) {
        return refusal([&] { const Export file(folder / name, size); });
    };
    EXPECT_THAT(verdict("a.gif", {1, 1}), HasSubstr("unknown file ending '.gif'; choose from .png, "));
    EXPECT_THAT(verdict("missing/a.png", {1, 1}), HasSubstr("missing/a.png: No such file"));
    EXPECT_THAT(verdict("d.png", {1, 1}), HasSubstr("not a plain file"));
    EXPECT_THAT(verdict("a.jpg", {1, 65'501}), HasSubstr("at most 65500"));
    EXPECT_EQ(verdict("a.jpg", {1, 65'500}), "accepted");
    EXPECT_THAT(verdict("a.bmp", {40'000, 40'000}), HasSubstr("at most"));
    EXPECT_THAT(folder.names(), ElementsAre("d.png"));
}

TEST(OpenScene, NamesTheFileAndWhatIsWrongWithIt) {
    const ScratchFolder folder;
    const auto verdict = [&](const char* name, const std::string& bytes) {
        return refusal([&] { open_scene(folder.write(name, bytes)); });
    };
    for (const char* name : {"a.png", "a.jpg", "a.bmp"}) export_card(folder / name, {200, 200});
    const std::string png = folder.read("a.png");
    const std::string jpeg = folder.read("a.jpg");
    EXPECT_THAT(verdict("b.png", png.substr(0, png.size() / 2)), HasSubstr("b.png: damaged PNG"));
    EXPECT_THAT(verdict("b.png", std::string(png).replace(png.find("-0.5"), 4, "-0.6")), HasSubstr("damaged PNG"));
    EXPECT_THAT(verdict("b.png", ""), HasSubstr("damaged PNG"));
    EXPECT_THAT(verdict("b.jpg", jpeg.substr(0, jpeg.size() / 2)), HasSubstr("b.jpg: damaged JPEG"));
    EXPECT_THAT(verdict("b.jpg", std::string(jpeg).replace(jpeg.find("format"), 1, "x")), HasSubstr("no Hadal scene"));
    EXPECT_THAT(verdict("b.bmp", folder.read("a.bmp")), HasSubstr("scenes open from"));
    EXPECT_THAT(verdict("b.toml", std::string(max_text_size + 1, ' ')), HasSubstr("bytes long"));
    EXPECT_THAT(refusal([&] { open_scene(folder / "none.toml"); }), HasSubstr("none.toml: No such file"));
    EXPECT_THAT(refusal([&] { open_scene(folder.path()); }), HasSubstr("Is a directory"));
}

TEST(SaveNewPng, MakesTheFolderAndNeverOverwrites) {
    const ScratchFolder folder;
    const Scene scene = default_scene();
    const auto save = [&](const std::filesystem::path& in) {
        return save_new_png(in, "v1.5", scene, {5, 3}, test_card({5, 3}));
    };
    EXPECT_EQ(save(folder / "new/deeper"), folder / "new/deeper/v1.5.png");
    EXPECT_EQ(worst_error(folder / "new/deeper/v1.5.png", {5, 3}, 3), 0);

    folder.write("v1.5.png", "earlier");
    std::vector<std::jthread> savers(3);
    for (std::jthread& saver : savers) saver = std::jthread(save, folder.path());
    savers.clear();
    EXPECT_THAT(folder.names(), ElementsAre("new", "v1.5-2.png", "v1.5-3.png", "v1.5-4.png", "v1.5.png"));
    EXPECT_EQ(folder.read("v1.5.png"), "earlier");
    EXPECT_EQ(open_scene(folder / "v1.5-4.png"), scene);
}

}  // namespace
}  // namespace hadal
