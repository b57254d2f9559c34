#pragma once

#include <gtest/gtest.h>

#include "render/film/film_path.hpp"
#include "render/io/palette/palettes.hpp"
#include "render/io/scene/looks.hpp"

namespace hadal::test {

inline Scene place(const std::string& re, const std::string& im, const char* zoom) {
    Scene scene = default_scene();
    scene.view.center = {Decimal::parse(re), Decimal::parse(im)};
    scene.view.zoom = Decimal::parse(zoom).wide();
    return scene;
}

inline Scene julia(const char* re, const char* im) {
    Scene scene = place("0", "0", "1.4");
    scene.formula.julia = {Decimal::parse(re), Decimal::parse(im)};
    return scene;
}

inline Film film_through(const std::vector<Scene>& scenes, double seconds) {
    Film film;
    for (const Scene& scene : scenes) film.keyframes.push_back({.scene = scene, .seconds = seconds});
    return film;
}

inline Scene scene_of(const FilmPath& path, double time) { return path.scenes_at(time).at(0).scene; }

}  // namespace hadal::test
