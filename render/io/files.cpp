#include "render/io/files.hpp"

#include "render/io/image_text.hpp"
#include "render/io/new_file.hpp"
#include "render/io/text.hpp"
#include "render/io/writer.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

const std::array<Named<std::string (*)(std::FILE*)>, 3> image_readers{{
    {".png", scene_text_in_png},
    {".jpg", scene_text_in_jpeg},
    {".jpeg", scene_text_in_jpeg},
}};

}  // namespace

SceneFile open_scene_file(const fs::path& path) {
    return with_context(path.string(), [&] {
        const File file = open_input(path);
        const auto* reader = find_named(image_readers, path.extension().string());
        const std::string text = reader != nullptr ? reader->value(file.get()) : read_text(file.get());
        if (text.find('\0') != std::string::npos) {
            throw InputError("not UTF-8 text; scenes open from .toml, .png and .jpg files");
        }
        return scene_from_toml(text);
    });
}

Palette open_palette(const fs::path& path) {
    const SceneFile file = open_scene_file(path);
    if (!file.has_palette) throw InputError(path.string() + " holds no palette");
    return file.scene.look.palette;
}

fs::path save_new_png(const fs::path& folder, std::string_view stem, const Scene& scene, Size size,
                      std::span<const Pixel> pixels) {
    return write_new_file(folder, stem, ".png", [&](OutputFile& file) {
        const std::unique_ptr<Writer> writer = start_png(file, size, scene);
        writer->write({scene, 0, size.height, pixels, {}});
        writer->finish();
    });
}

}  // namespace hadal
