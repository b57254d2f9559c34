// A Film as one TOML file that holds its scenes. See docs/videos.md.
#pragma once

#include <filesystem>

#include "render/film/film.hpp"
#include "render/io/text.hpp"

namespace hadal {

inline constexpr std::array<Named<Easing>, 4> easing_names{
    {{"flow", Easing::flow}, {"ease", Easing::ease}, {"linear", Easing::linear}, {"cut", Easing::cut}}};

// The audio's path may be relative to `folder`. Throws InputError, naming the keyframe, the line and the key. The film
// has passed `validate`.
Film film_from_toml(std::string_view text, const std::filesystem::path& folder = {});
// An audio file in or below `folder` is given relative to that. Throws InputError if the text would be too long to
// open.
std::string film_to_toml(const Film& film, const std::filesystem::path& folder = {});

// Nothing if it is some other file, or none. Throws InputError, which names the file.
std::optional<Film> open_film(const std::filesystem::path& path);
// Whole or not at all.
void save_film(const std::filesystem::path& path, const Film& film);

}  // namespace hadal
