#include "render/io/files.hpp"

#include <fmt/core.h>

#include "render/io/image_text.hpp"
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

fs::path save_new_png(const fs::path& folder, std::string_view stem, const Scene& scene, Size size,
                      std::span<const Pixel> pixels) {
    std::error_code fault;
    fs::create_directories(folder, fault);
    if (fault) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), fault.message()));

    int number = 0;
    const auto next_free_path = [&] {
        for (;;) {
            fs::path path =
                folder / (++number == 1 ? fmt::format("{}.png", stem) : fmt::format("{}-{}.png", stem, number));
            if (!fs::exists(fs::symlink_status(path, fault))) return path;
        }
    };
    fs::path path = next_free_path();
    OutputFile file(path);
    const std::unique_ptr<Writer> writer = start_png(file, size, scene);
    writer->write({scene, 0, size.height, pixels, {}});
    writer->finish();
    while (!file.commit_as_new(path)) path = next_free_path();
    return path;
}

}  // namespace hadal
