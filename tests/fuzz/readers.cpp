// Feeds every reader of text. Each must refuse with an InputError, or give a valid scene that can be saved and read.
#include <cstdlib>

#include "render/io/files.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/foreign/kfr.hpp"
#include "render/io/formats.hpp"
#include "render/io/scene/post.hpp"
#include "render/scene/layers.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

template <class Action>
auto unless_refused(const Action& action) -> std::optional<decltype(action())> {
    try {
        return action();
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void check(Scene scene) {
    validate(scene);
    // These are written only where they can show.
    Look& look = scene.look;
    const auto is_banded = [&](const Layer& layer) { return gradient_of(look, layer).curve == Curve::bands; };
    if (look.curve != Curve::bands && std::ranges::none_of(look.layers, is_banded)) look.bands = {};
    if (look.curve != Curve::cycle) look.cycle_iterations = Gradient().cycle_iterations;
    if (!scene.formula.typed && is_basic(look) && strength_of(look, Colouring::roots) > 0)
        set_strength(look, Colouring::roots, 1);
    if (scene_from_text(scene_to_toml(scene)).scene != scene) std::abort();
    for (const FileFormat* format : scene_text_formats()) {
        const auto text = unless_refused([&] { return format->to_text(scene); });
        if (text && scene_from_text(*text).scene.view.center != scene.view.center) std::abort();
    }
}

}  // namespace
}  // namespace hadal

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace hadal;
    const std::string_view text(data, size);
    if (text.find('\0') != std::string_view::npos) return -1;  // refused before any reader sees it
    std::vector<TextReader> readers{scene_from_text, scene_from_whole_kfr, place_from_post};
    for (const FileFormat& format : file_formats()) {
        if (format.read != nullptr) readers.push_back(format.read);
    }
    for (const TextReader read : readers) {
        if (const auto file = unless_refused([&] { return read(text); })) check(file->scene);
    }
    if (const auto film = unless_refused([&] { return film_from_toml(text); })) film_from_toml(film_to_toml(*film));
    return 0;
}
