// Every file format that Hadal opens or saves. Opening, saving, the help, the messages and the dialogs read this table.
// A new format is a file in one of the folders beside this one, and a row in formats.cpp.
#pragma once

#include <cstdio>

#include "render/io/fractint/entry_file.hpp"
#include "render/io/image/writer.hpp"
#include "render/io/scene/scene_file.hpp"

namespace hadal {

enum class Holds : uint8_t {
    picture,
    counts,
    scene,
    place,  // coordinates, as people post them
    palette,
    unread,  // another program's parameters, of which at most a gradient opens
};

using TextReader = SceneFile (*)(std::string_view);

// How a text that has no known ending is told to be of a format.
struct Recognition {
    int order = 0;  // lower ones are tried first
    bool (*matches)(std::string_view) = nullptr;
    TextReader read = nullptr;
};

// The button or menu item that saves a format. Without a label the window does not offer it.
struct SaveChoice {
    std::string_view label{};
    std::string_view hint{};
};

// One way to write a render.
struct WriteMode {
    StartWriter* start;
    Output output = Output::pixels;
    int depth = 8;  // bits a channel; 0 if there is no whole number of them to choose
    SaveChoice choice{};
};

struct FileFormat {
    std::vector<std::string_view> endings;  // the first is the usual one
    std::string_view title;
    Holds holds;

    // It opens if it has one of these three: a reader for its text, a way to find the scene's text in an image, or
    // entries.
    TextReader read = nullptr;
    std::string (*text_inside)(std::FILE*) = nullptr;
    std::optional<EntryFile::Kind> entries{};
    Recognition recognition{};
    bool dos_padding = false;  // anything may follow an end mark, and zeros may follow the text

    // It is saved if it has one of these two: modes, of which the first is the default, or a writer of the scene
    // alone, which throws InputError if the format cannot hold it.
    std::vector<WriteMode> modes{};
    std::string (*to_text)(const Scene&) = nullptr;
    SaveChoice text_choice{};
    int longest_side = max_side;
    size_t most_pixels = Size{max_side, max_side}.area();

    [[nodiscard]] bool opens() const { return read != nullptr || text_inside != nullptr || entries; }
    [[nodiscard]] bool saves() const { return !modes.empty() || to_text != nullptr; }
    // Letter case does not count.
    [[nodiscard]] bool has_ending(std::string_view ending) const;
};

const std::vector<FileFormat>& file_formats();

// Reads a text in the format that it looks like. Throws InputError.
SceneFile read_by_content(std::string_view text);

// Some rows of the table, in its order unless the function says otherwise.
using Formats = std::vector<const FileFormat*>;

Formats formats_where(bool (*wanted)(const FileFormat&));
Formats saved_formats();
// Those that save a scene as text.
Formats scene_text_formats();
Formats formats_with_depths();
// Those that open and hold one of `kinds`, in the order of these.
Formats opened_formats(std::initializer_list<Holds> kinds);

// Null if none has this ending.
const FileFormat* find_format(const Formats& formats, std::string_view ending);

// The usual endings, as in ".png, .jpg or .exr", where `last_joint` is " or ".
std::string listed_endings(const Formats& formats, std::string_view last_joint);
// Every ending, for a file dialog, as in "*.png *.jpg *.jpeg".
std::string file_patterns(const Formats& formats);
// Such as "8" and "16".
std::vector<std::string> depth_names(const Formats& formats);

}  // namespace hadal
