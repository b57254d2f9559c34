// The options that make a film, or change one from a file.
#pragma once

#include "app/cli/scene_options.hpp"
#include "render/film/film.hpp"

namespace hadal {

struct FilmOptions {
    SceneOptions scene;
    std::vector<std::string> scene_option_names;  // of those that were given, but for FILE
    std::optional<double> seconds;
    std::optional<Decimal> radius;
    std::vector<std::string> seeds;   // places
    std::vector<std::string> visits;  // likewise
    std::optional<Size> size;
    std::vector<std::function<void(Film&)>> settings;
};

// `options` must outlive the command.
void add_film_options(Command& command, FilmOptions& options);

// Opens the files and applies the options. Throws InputError.
Film film_of(const FilmOptions& options);

}  // namespace hadal
