#include "render/io/film/film_file.hpp"

#include <gmock/gmock.h>

#include "render/io/files.hpp"
#include "render/io/scene/gallery.hpp"
#include "render/io/scene/scene_file.hpp"
#include "tests/film/films.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal::test {
namespace {

using testing::HasSubstr;

TEST(FilmFile, HoldsEverySceneLookAndSetting) {
    const ScratchFolder folder;
    Film film{{}, {1080, 1920}, 24, true, true, true, true, -0.125, 720, (folder / "sound/a \"b\" %d.mp3").string(),
              1.5};
    for (const GalleryPlace& place : gallery_places())
        film.keyframes.push_back({place.scene, 1.0 / 3, 0.1, Easing::ease, 360});
    for (const Look& look : builtin_looks()) {
        film.keyframes.push_back(
            {julia("0.3", "0"), 2, 0, Easing::cut, 0, Decimal::parse("1e-40"), "a\n[view] \"%s\" é"});
        film.keyframes.back().scene.look = look;
    }
    save_film(folder / "a.toml", film);
    EXPECT_TRUE(open_film(folder / "a.toml") == film);
    EXPECT_THAT(folder.read("a.toml"), HasSubstr("audio = \"sound/"));
    EXPECT_THAT(refusal([&] { open_scene(folder / "a.toml"); }), HasSubstr("this is a film"));
    EXPECT_FALSE(open_film(folder.write("b.toml", scene_to_toml(default_scene()))));
}

TEST(FilmFile, OneWithTheMostKeyframesOpens) {
    Scene scene = default_scene();
    scene.look.palette.stops.clear();
    for (int i = 0; i < 32; ++i) scene.look.palette.stops.push_back({i / 32.0, {}});
    Film film = film_through(std::vector(max_keyframes, scene), 0.5);
    EXPECT_TRUE(film_from_toml(film_to_toml(film)) == film);
    film.keyframes.push_back({scene});
    EXPECT_THAT(refusal([&] { film_from_toml(film_to_toml(film)); }), HasSubstr("to 1000 items"));
}

TEST(FilmFile, AMistakeIsNamedWithItsKeyframe) {
    const std::string first = "[[keyframes]]\nscene.view.zoom = 2\n[[keyframes]]\n";
    for (const auto& [rest, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"seconds = 3", "keyframe 2: line 3, keyframes: 'scene' is missing"},
             {"seconds = -1\nscene = {}", "keyframe 2: the seconds must be from 0"},
             {"hold = nan\nscene = {}", "keyframe 2: the hold must be"},
             {"easing = \"bounce\"\nscene = {}", "unknown easing 'bounce'"},
             {"secnds = 1\nscene = {}", "keyframes.secnds: unknown key"},
             {"circle = 0.1\nscene = {}", "keyframe 2: only a Julia set's seed"},
             {"scene.view.zoom = 0", "keyframe 2: the zoom must be above zero"}}) {
        EXPECT_THAT(refusal([&] { film_from_toml(first + rest); }), HasSubstr(cause));
    }
    EXPECT_THAT(refusal([&] { film_from_toml("format = 3\n" + first); }), HasSubstr("needs a newer Hadal"));
}

TEST(FilmFile, DotsInItsTextsAreNotTakenForKeys) {
    Scene scene = default_scene();
    set_typed(scene.formula, TypedFormula("z^2 + c  # \"" + std::string(400, '.')));
    const Film film = film_through(std::vector(40, scene), 1);
    EXPECT_TRUE(film_from_toml(film_to_toml(film)) == film);

    std::string key;
    for (int i = 0; i <= 15'000; ++i) key += ".a";
    for (const std::string& text :
         {"\"a\"" + key + " = 1", R"(a = ["", {a)" + key + " = 1}]", "a = ['''\nb = \"''', {a" + key + " = 1}]"}) {
        EXPECT_THAT(refusal([&] { film_from_toml(text); }), HasSubstr("over 15000 dots"));
    }
}

}  // namespace
}  // namespace hadal::test
