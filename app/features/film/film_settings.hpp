// The dialog for what holds for a whole film, and the film's files: its own, and its audio.
#pragma once

#include "app/features/io_queue.hpp"
#include "app/platform/file_dialog.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/number_field.hpp"
#include "app/video/audio.hpp"

namespace hadal {

// The rows for a film's size and frames a second, which the export dialog has too.
class FilmFormatRows {
public:
    using Edit = std::function<void(const std::function<void(Film&)>&)>;

    void draw_size(const Film& film, const Edit& edit);
    void draw_fps(const Film& film, const Edit& edit);

private:
    NumberField width_, height_, fps_;
};

class FilmSettings {
public:
    explicit FilmSettings(const Context& context);

    void toggle() { dialog_.is_open() ? dialog_.close() : dialog_.open(); }
    [[nodiscard]] bool is_open() const { return dialog_.is_open(); }
    void ask_to_save();
    void ask_for_audio();
    // True if its ending is that of an audio file, which the film then has.
    bool take_audio(const std::filesystem::path& path);
    // Gives the workspace another film. The one before is kept in a file too, since undo does not outlast the program.
    void replace_film(Film film);

    // Of the film's audio, which is read once this is asked for.
    const Waveform& waveform();
    void advance();
    void draw(const FreeArea& area);
    void finish();

private:
    void save(const std::filesystem::path& path);
    void real_row(const char* label, NumberField& field, double Film::* member, const char* hint);
    void switch_row(const char* label, bool Film::* member, const char* hint);
    void draw_audio();

    Workspace* workspace_;
    std::filesystem::path replaced_file_;
    std::filesystem::path file_ = "film.toml";  // last saved as
    Dialog dialog_;
    FilmFormatRows format_;
    NumberField seconds_, cycling_, turn_, audio_start_;
    FileDialog save_chooser_;
    FileDialog audio_chooser_;
    std::string waveform_path_;
    Waveform waveform_;
    LatestTask<Waveform> waveform_reading_;
    IoQueue io_queue_;
};

}  // namespace hadal
