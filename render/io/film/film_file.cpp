#include "render/io/film/film_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/input_file.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/toml_reader.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

template <class Owner, class Value>
struct FilmKey {
    std::string_view name;
    Value Owner::* member;
};

constexpr std::array<FilmKey<Film, bool>, 4> film_flags{{{"loop", &Film::loop},
                                                         {"adaptive_pace", &Film::adaptive_pace},
                                                         {"depth_counter", &Film::depth_counter},
                                                         {"motion_blur", &Film::motion_blur}}};
constexpr std::array<FilmKey<Film, double>, 3> film_reals{
    {{"cycling", &Film::cycling}, {"turn", &Film::turn}, {"audio_start", &Film::audio_start}}};
constexpr std::array<FilmKey<Keyframe, double>, 3> keyframe_reals{
    {{"seconds", &Keyframe::seconds}, {"hold", &Keyframe::hold}, {"turn", &Keyframe::turn}}};

template <class Owner, class Keys>
void read_reals(const TomlValue& table, const Keys& keys, Owner& owner) {
    for (const auto& [name, member] : keys) {
        if (const auto value = table.find(name)) owner.*member = value->real();
    }
}

template <class Owner, class Keys>
std::string lines_for(const Keys& keys, const Owner& owner) {
    std::string text;
    for (const auto& [name, member] : keys) text += fmt::format("{} = {}\n", name, owner.*member);
    return text;
}

void read_film_settings(const TomlValue& table, const fs::path& folder, Film& film) {
    std::vector<std::string_view> keys{"width", "height", "fps", "audio"};
    for (const auto& key : film_flags) keys.push_back(key.name);
    for (const auto& key : film_reals) keys.push_back(key.name);
    table.allow_keys(keys);
    const auto read_whole = [&](std::string_view key, int& number, int most) {
        if (const auto value = table.find(key)) number = static_cast<int>(value->whole(1, most));
    };
    read_whole("width", film.size.width, max_film_side);
    read_whole("height", film.size.height, max_film_side);
    read_whole("fps", film.fps, max_fps);
    read_reals(table, film_reals, film);
    for (const auto& [name, member] : film_flags) {
        if (const auto value = table.find(name)) film.*member = value->flag();
    }
    if (const auto value = table.find("audio"); value && !value->text().empty())
        film.audio = fs::absolute(folder / value->text()).string();
}

Keyframe read_keyframe(const TomlValue& table) {
    table.allow_keys({"seconds", "hold", "easing", "turn", "circle", "title", "scene"});
    Keyframe key{read_scene(table.at("scene")).scene};
    read_reals(table, keyframe_reals, key);
    if (const auto value = table.find("easing")) key.easing = value->choice(easing_names, "easing").value;
    if (const auto value = table.find("circle")) key.circle = value->decimal();
    if (const auto value = table.find("title")) key.title = value->text();
    return key;
}

// Its first line is the format, and only the heading of a table begins with a bracket.
std::string nested_scene(const Scene& scene) {
    const std::string text = scene_to_toml(scene);
    const std::string tables = replaced(text.substr(text.find('\n')), "\n[", "\n[keyframes.scene.");
    return replaced(tables, "\n[keyframes.scene.[", "\n[[keyframes.scene.");
}

std::string keyframe_table(const Keyframe& key) {
    return fmt::format("\n[[keyframes]]\n{}easing = \"{}\"\n{}title = {}\n{}", lines_for(keyframe_reals, key),
                       name_of(easing_names, key.easing),
                       key.circle == Decimal() ? "" : fmt::format("circle = \"{}\"\n", key.circle.to_scientific()),
                       toml_string(key.title), nested_scene(key.scene));
}

// It also knows one with a mistake, whose message should then be a film's.
bool looks_like_film(std::string_view text) {
    return std::ranges::any_of(lines_of(text), [](const Line& line) {
        const std::string_view key =
            trimmed(std::string_view(line.text).substr(0, line.text.find_first_of("=#")), "[] \t\"'");
        return (line.text.starts_with('[') && same_name(key, "film")) || same_name(key, "keyframes");
    });
}

}  // namespace

Film film_from_toml(std::string_view text, const fs::path& folder) {
    Film film;
    read_toml(text, [&](const TomlValue& top) {
        check_format(top);
        top.allow_keys({"format", "film", "keyframes"});
        if (const auto table = top.find("film")) read_film_settings(*table, folder, film);
        const auto list = top.find("keyframes");
        if (!list) top.require("film");
        for (const TomlValue& table : list ? list->list(0, max_keyframes) : std::vector<TomlValue>()) {
            const std::string name = fmt::format("keyframe {}", film.keyframes.size() + 1);
            film.keyframes.push_back(with_context(name, [&] { return read_keyframe(table); }));
        }
    });
    validate(film);
    return film;
}

std::string film_to_toml(const Film& film, const fs::path& folder) {
    const fs::path relative =
        folder.empty() ? fs::path() : fs::path(film.audio).lexically_relative(fs::absolute(folder));
    const bool lies_within = !relative.empty() && *relative.begin() != "..";
    std::string text =
        fmt::format("format = 2\n\n[film]\nwidth = {}\nheight = {}\nfps = {}\n{}{}audio = {}\n", film.size.width,
                    film.size.height, film.fps, lines_for(film_flags, film), lines_for(film_reals, film),
                    toml_string(lies_within ? relative.generic_string() : film.audio));
    for (const Keyframe& key : film.keyframes) text += keyframe_table(key);
    if (text.size() > max_text_size) throw InputError(fmt::format("a film's file has at most {} bytes", max_text_size));
    return text;
}

std::optional<Film> open_film(const fs::path& path) {
    // A pipe can be read only once.
    if (std::error_code fault; !same_name(path.extension().string(), ".toml") || !fs::is_regular_file(path, fault))
        return std::nullopt;
    return with_context(path.string(), [&]() -> std::optional<Film> {
        const std::string text = read_text(open_input(path).get());
        if (!looks_like_film(text)) return std::nullopt;
        return film_from_toml(text, fs::absolute(path).parent_path());
    });
}

void save_film(const fs::path& path, const Film& film) {
    save_text(path, film_to_toml(film, fs::absolute(path).parent_path()));
}

}  // namespace hadal
