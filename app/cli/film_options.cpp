#include "app/cli/film_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/common_options.hpp"
#include "app/features/library/bookmark_store.hpp"
#include "app/platform/user_folders.hpp"
#include "app/video/video.hpp"
#include "render/io/files.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/film/simple_films.hpp"
#include "render/io/scene/gallery.hpp"
#include "render/io/scene/looks.hpp"

namespace hadal {
namespace {

constexpr double usual_film_seconds = 30;

// Bare coordinates are a place in `formula`.
Scene open_place(const std::string& name, const Formula& formula) {
    if (std::error_code fault; std::filesystem::is_regular_file(file_and_entry(name).first, fault)) {
        SceneFile file = open_scene_file(name);
        if (file.place) file.scene.formula = without_seed(formula);
        return file.scene;
    }
    BookmarkStore store(user_folders().data / "bookmarks");
    store.refresh();
    BookmarkList found = store.list();
    std::erase_if(found, [&](const auto& bookmark) { return !same_name(bookmark->name, name); });
    if (found.size() > 1) throw InputError(fmt::format("{} bookmarks are called {}", found.size(), in_quotes(name)));
    if (!found.empty()) return found.front()->scene;
    if (const GalleryPlace* place = find_named(gallery_places(), name)) return place->scene;
    throw InputError("no file or bookmark is called " + in_quotes(name) + ", nor any place of the gallery");
}

std::vector<Point> seeds_of(const std::vector<std::string>& names, const Formula& formula) {
    std::vector<Point> seeds;
    for (const std::string& name : names) {
        const Scene place = open_place(name, formula);
        if (without_seed(place.formula) != without_seed(formula))
            throw InputError(in_quotes(name) + " has another formula than the video, which FILE or --formula gives");
        seeds.push_back(seed_of(place));
    }
    return seeds;
}

// A film's keyframes have their own scenes.
void refuse_scene_options(const FilmOptions& options, const char* film,
                          std::initializer_list<std::string_view> allowed) {
    for (const std::string& name : options.scene_option_names) {
        if (std::ranges::count(allowed, name) == 0) throw InputError(fmt::format("{} does not go with {}", name, film));
    }
}

Film tour_of(const FilmOptions& options, Film settings) {
    if (options.scene.file) throw InputError("FILE does not go with --visit; give it as a place");
    refuse_scene_options(options, "--visit", {"--formula", "--power", "--look", "--palette"});
    const Scene given = scene_of(options.scene);
    std::vector<Scene> places;
    for (const std::string& name : options.visits) {
        Scene& place = places.emplace_back(open_place(name, given.formula));
        if (options.scene.look) place.look = restyled(place.look, *options.scene.look);
        place.look.palette = options.scene.palette.value_or(place.look.palette);
    }
    const auto has_given_formula = [&](const Scene& place) {
        return without_seed(place.formula) == without_seed(given.formula);
    };
    if ((options.scene.family || options.scene.typed || options.scene.power) &&
        std::ranges::none_of(places, has_given_formula))
        throw InputError("these places have their own formulas; --formula and --power are for bare coordinates");
    return tour_film(std::move(settings), places);
}

Film simple_film_of(const FilmOptions& options, Film settings) {
    const Scene scene = scene_of(options.scene);
    const double seconds = options.seconds.value_or(usual_film_seconds);
    if (!options.seeds.empty())
        return seed_path_film(std::move(settings), scene, seeds_of(options.seeds, scene.formula), seconds);
    if (settings.loop) throw InputError("--loop needs --through, --visit or a film");
    if (options.radius) return seed_circle_film(std::move(settings), scene, *options.radius, seconds);
    return dive_film(std::move(settings), scene, seconds);
}

std::vector<Option> motion_options(FilmOptions& options) {
    const auto all_into = [](std::vector<std::string>& list) {
        return [&list](Words words) { list.assign(words.begin(), words.end()); };
    };
    return {
        {.names = "--visit",
         .values = "PLACE",
         .help = "A tour: the camera visits this file, bookmark or place of the gallery; give two or more",
         .take = all_into(options.visits),
         .repeats = true},
        {"--circle", "RADIUS", "The Julia seed goes once round the scene's seed, at this distance",
         [&](Words words) { options.radius = Decimal::parse(words[0]); }},
        {.names = "--through",
         .values = "PLACE",
         .help = "The Julia seed passes this place; give two or more",
         .take = all_into(options.seeds),
         .repeats = true},
        {"--seconds", "S", "The length; 30 by default, but a film or a tour has its own",
         [&](Words words) { options.seconds = parse_real(words[0]); }},
    };
}

std::vector<Option> setting_options(FilmOptions& options) {
    const auto setting = [&]<class T>(T Film::* member, auto parse) {
        return [&options, member, parse](Words words) {
            options.settings.emplace_back([member, value = T(parse(words))](Film& film) { film.*member = value; });
        };
    };
    const auto on = [](Words) { return true; };
    const auto real = [](Words words) { return parse_real(words[0]); };
    const auto fps = [](Words words) { return static_cast<int>(parse_whole(words[0], 1, max_fps)); };
    const auto path = [](Words words) { return words[0].empty() ? "" : std::filesystem::absolute(words[0]).string(); };
    return {
        {"--fps", "N", "Frames a second; 60 by default", setting(&Film::fps, fps)},
        {"--turn", "DEGREES", "How far the picture turns anticlockwise on the way", setting(&Film::turn, real)},
        {"--loop", "", "Return to the first place", setting(&Film::loop, on)},
        {"--cycle", "TURNS", "Cycle the colours, by so many turns a second", setting(&Film::cycling, real)},
        {"--adaptive-pace", "", "Slow down where the picture is rich", setting(&Film::adaptive_pace, on)},
        {"--depth-counter", "", "Show the zoom", setting(&Film::depth_counter, on)},
        {"--motion-blur", "", "Blur what moves; it takes 5 to 25 times as long", setting(&Film::motion_blur, on)},
        {"--audio", "FILE", "Lay this sound under the film", setting(&Film::audio, path)},
    };
}

}  // namespace

void add_film_options(Command& command, FilmOptions& options) {
    add_scene_options(command, options.scene);
    for (Option& option : command.options) {
        if (option.names == "FILE") {
            option.help = "A film, or a scene to dive to in any of the explorer's formats";
            continue;
        }
        option.take = [&options, name = option.names, take = option.take](Words words) {
            options.scene_option_names.push_back(name);
            take(words);
        };
    }
    add_size_option(command, options.size);
    std::ranges::move(motion_options(options), std::back_inserter(command.options));
    std::ranges::move(setting_options(options), std::back_inserter(command.options));
}

Film film_of(const FilmOptions& options) {
    const std::optional<Film> opened = options.scene.file ? open_film(*options.scene.file) : std::nullopt;
    const std::array kinds{opened.has_value(), options.radius.has_value(), !options.seeds.empty(),
                           !options.visits.empty()};
    if (std::ranges::count(kinds, true) > 1) throw InputError("choose between --circle, --through, --visit and a film");
    Film film = opened.value_or(Film{});
    film.size = options.size.value_or(film.size);
    for (const auto& set : options.settings) set(film);
    validate(film);
    if (options.seconds) require_frames(*options.seconds, film.fps);
    if (!opened && options.visits.empty()) return simple_film_of(options, std::move(film));
    if (opened) {
        refuse_scene_options(options, "a film", {});
    } else {
        film = tour_of(options, std::move(film));
    }
    if (options.seconds && !film.keyframes.empty()) set_duration(film, *options.seconds);
    return film;
}

}  // namespace hadal
