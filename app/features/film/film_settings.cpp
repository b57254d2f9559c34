#include "app/features/film/film_settings.hpp"

#include <fmt/format.h>

#include "app/features/chosen_file.hpp"
#include "app/features/library/stored_file.hpp"
#include "app/ui/widgets.hpp"
#include "app/video/video.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/lines.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr const char* audio_patterns = "*.mp3 *.wav *.flac *.ogg *.opus *.m4a *.aac *.aiff";

void whole_film_row(const char* label, NumberField& field, int value, int most, const std::function<void(int)>& set) {
    field.draw_row(label, std::to_string(value),
                   [&](const Decimal& typed) { set(static_cast<int>(whole_number(typed, 1, most, label))); });
}

}  // namespace

void FilmFormatRows::draw_size(const Film& film, const Edit& edit) {
    Size size = film.size;
    pick_row("Size", size,
             {{"720p", {1280, 720}}, {"1080p", {1920, 1080}}, {"4K", {3840, 2160}}, {"Portrait", {1080, 1920}}});
    whole_film_row("Width", width_, size.width, max_film_side, [&](int width) { size.width = width; });
    whole_film_row("Height", height_, size.height, max_film_side, [&](int height) { size.height = height; });
    if (size != film.size) edit([&](Film& edited) { edited.size = size; });
}

void FilmFormatRows::draw_fps(const Film& film, const Edit& edit) {
    whole_film_row("Fps", fps_, film.fps, max_fps, [&](int fps) { edit([&](Film& edited) { edited.fps = fps; }); });
}

FilmSettings::FilmSettings(const Context& context)
    : workspace_(&context.workspace),
      replaced_file_(context.folders.state / "replaced-film.toml"),
      dialog_(context.workspace, "film"),
      save_chooser_(context.wake),
      audio_chooser_(context.wake),
      waveform_reading_(context.wake),
      io_queue_(context) {}

void FilmSettings::ask_to_save() { save_chooser_.ask_to_save("Save the film", file_, {{"Hadal films", "*.toml"}}); }

void FilmSettings::ask_for_audio() {
    audio_chooser_.ask_to_open("Choose the audio", {{"Audio", audio_patterns}, {"All files", "*"}});
}

bool FilmSettings::take_audio(const fs::path& path) {
    const auto matches = [&](std::string_view pattern) {
        return same_name(pattern.substr(1), path.extension().string());
    };
    if (std::ranges::none_of(words_of(audio_patterns), matches)) return false;
    workspace_->edit_film([&](Film& film) { film.audio = fs::absolute(path).string(); });
    return true;
}

void FilmSettings::replace_film(Film film) {
    const std::shared_ptr<const Film> before = workspace_->shared_film();
    workspace_->edit_film([&](Film& edited) { edited = std::move(film); });
    if (before->keyframes.empty() || before == workspace_->shared_film()) return;
    workspace_->tell({Tone::note, "Ctrl+Z brings back the film that was on the timeline"});
    io_queue_.post("The film that was replaced is not kept", [this, before] {
        write_stored(replaced_file_, film_to_toml(*before));
        return IoQueue::Reply();
    });
}

void FilmSettings::save(const fs::path& path) {
    const char* ending = same_name(path.extension().string(), ".toml") ? "" : ".toml";
    (file_ = path) += ending;
    save_chosen_file(io_queue_, *workspace_, path, ending,
                     [film = workspace_->shared_film()](const fs::path& file) { save_film(file, *film); });
}

const Waveform& FilmSettings::waveform() {
    const std::string& path = workspace_->film().audio;
    if (path != std::exchange(waveform_path_, path)) {
        waveform_ = {};
        waveform_reading_.cancel();
        if (!path.empty())
            waveform_reading_.start([path](const std::stop_token& stop) { return read_waveform(path, stop); });
    }
    return waveform_;
}

void FilmSettings::advance() {
    io_queue_.deliver();
    if (const auto path = save_chooser_.take()) save(*path);
    if (const auto path = audio_chooser_.take())
        workspace_->edit_film([&](Film& film) { film.audio = path->string(); });
    try {
        if (std::optional<Waveform> read = waveform_reading_.take()) waveform_ = std::move(*read);
    } catch (const std::runtime_error& error) {
        report(*workspace_, {Tone::failure, std::string("No audio: ") + error.what()});
    }
}

void FilmSettings::finish() {
    save_chooser_.close();
    audio_chooser_.close();
    io_queue_.finish();
}

void FilmSettings::real_row(const char* label, NumberField& field, double Film::* member, const char* hint) {
    field.draw_row(label, fmt::format("{}", workspace_->film().*member), [&](const Decimal& typed) {
        workspace_->edit_film([&](Film& film) { film.*member = typed.to_double(); });
    });
    tooltip(hint);
}

void FilmSettings::switch_row(const char* label, bool Film::* member, const char* hint) {
    row_label("");
    if (bool on = workspace_->film().*member; ImGui::Checkbox(label, &on))
        workspace_->edit_film([&](Film& film) { film.*member = on; });
    tooltip(hint);
}

void FilmSettings::draw_audio() {
    const std::string audio = workspace_->film().audio;
    const float cross = ImGui::GetFrameHeight();
    row_label("Audio");
    const float width = share_of_row(1) - cross - ImGui::GetStyle().ItemSpacing.x;
    if (choice("Choose…", audio_chooser_.showing(), width)) workspace_->attempt([this] { ask_for_audio(); });
    tooltip("Or drop an audio file on the window");
    ImGui::SameLine();
    if (icon_button(Icon::cross, "No audio", cross, !audio.empty(), false))
        workspace_->edit_film([](Film& film) { film.audio.clear(); });
    if (audio.empty()) return;
    row_label("");
    paragraph(fs::path(audio).filename().string(), ink::quiet);
    real_row("From", audio_start_, &Film::audio_start, "The seconds into the audio file at which the film begins");
}

void FilmSettings::draw(const FreeArea& area) {
    dialog_.draw(area, {Dialog::Side::right, px(330)}, "Film", {}, [this] {
        const FilmFormatRows::Edit edit = [this](const auto& change) { workspace_->edit_film(change); };
        const std::shared_ptr<const Film> film = workspace_->shared_film();
        draw_audio();
        real_row("Cycling", cycling_, &Film::cycling, "Turns of the gradient a second, such as 0.1");
        real_row("Turn °", turn_, &Film::turn, "Degrees anticlockwise, evenly over the whole film");
        switch_row("Loop", &Film::loop, "Return to the first keyframe");
        switch_row("Adaptive pace", &Film::adaptive_pace,
                   "Slow down where the picture is rich, and hurry through the rest");
        switch_row("Depth counter", &Film::depth_counter, "Show the zoom in a corner");
        switch_row("Motion blur", &Film::motion_blur, "Only in the export, which takes 5 to 25 times as long");
        seconds_.draw_row("Seconds", fmt::format("{:.6g}", duration(*film)), [&](const Decimal& typed) {
            require_frames(typed.to_double(), film->fps);
            if (!film->keyframes.empty()) edit([&](Film& edited) { set_duration(edited, typed.to_double()); });
        });
        tooltip("Makes every leg and hold longer or shorter");
        format_.draw_size(*film, edit);
        format_.draw_fps(*film, edit);
    });
}

}  // namespace hadal
