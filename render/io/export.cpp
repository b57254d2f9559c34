#include "render/io/export.hpp"

#include <fmt/format.h>

#include "render/io/new_file.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

// The scene alone, with no picture.
class TextWriter final : public Writer {
public:
    TextWriter(OutputFile& file, std::string_view text) { file.write(text); }
    void write(const Band& /*band*/) override {}
};

// The ending as the table spells it, and its format. An unknown one is refused with a list of those of `formats`.
Named<const FileFormat*> format_by_ending(const Formats& formats, const std::filesystem::path& path) {
    std::vector<Named<const FileFormat*>> endings;
    for (const FileFormat* format : formats) {
        for (const std::string_view ending : format->endings) endings.push_back({ending, format});
    }
    return named(endings, ending_of(path), "file ending");
}

const FileFormat& format_for(const std::filesystem::path& path, Size size) {
    const auto [ending, format] = format_by_ending(saved_formats(), path);
    if (std::max(size.width, size.height) > format->longest_side) {
        throw InputError(fmt::format("a {} file holds at most {} pixels a side", ending, format->longest_side));
    }
    if (size.area() > format->most_pixels) {
        throw InputError(fmt::format("a {} file holds at most {} pixels", ending, format->most_pixels));
    }
    return *format;
}

const WriteMode* mode_for(const std::filesystem::path& path, int depth) {
    const auto [ending, format] = format_by_ending(saved_formats(), path);
    for (const WriteMode& mode : format->modes) {
        if (depth == 0 || depth == mode.depth) return &mode;
    }
    if (depth == 0) return nullptr;
    std::string message = fmt::format("a {} file cannot have a depth of {}", ending, depth);
    for (const FileFormat* other : formats_with_depths()) {
        message += fmt::format("; a {} can have {}", other->endings.front(), listed(depth_names({other}), " or "));
    }
    throw InputError(message);
}

}  // namespace

Export::Export(const std::filesystem::path& path, Size size, int depth)
    : path_(path), size_(size), format_(format_for(path, size)), mode_(mode_for(path, depth)), file_(path) {}

void Export::check(const Scene& scene) const {
    if (format_.to_text != nullptr) format_.to_text(scene);
}

Output Export::output() const { return mode_ != nullptr ? mode_->output : Output::nothing; }

void Export::write(const Band& band) { writer(band.scene).write(band); }

std::filesystem::path Export::finish(const Scene& scene, IfTaken if_taken) {
    writer(scene).finish();
    if (if_taken == IfTaken::number) return commit_numbered(file_, path_);
    file_.commit();
    return path_;
}

Writer& Export::writer(const Scene& scene) {
    if (!writer_) {
        writer_ = mode_ != nullptr ? mode_->start(file_, size_, scene)
                                   : std::make_unique<TextWriter>(file_, format_.to_text(scene));
    }
    return *writer_;
}

std::string scene_text_for(const std::filesystem::path& path, const Scene& scene) {
    return format_by_ending(scene_text_formats(), path).value->to_text(scene);
}

void save_scene_text(const std::filesystem::path& path, const Scene& scene) {
    save_text(path, scene_text_for(path, scene));
}

std::filesystem::path save_new_png(const std::filesystem::path& folder, std::string_view stem, const Scene& scene,
                                   Size size, std::span<const Pixel> pixels) {
    return write_new_file(folder, stem, ".png", [&](OutputFile& file) {
        const std::unique_ptr<Writer> writer = start_png(file, size, scene);
        writer->write({scene, 0, size.height, pixels, {}});
        writer->finish();
    });
}

}  // namespace hadal
