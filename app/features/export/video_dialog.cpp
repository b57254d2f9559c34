#include "app/features/export/video_dialog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/ui/widgets.hpp"
#include "app/video/video_sink.hpp"
#include "render/io/film/simple_films.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

void real_row(const char* label, NumberField& field, double& value) {
    field.draw_row(label, fmt::format("{}", value), [&](const Decimal& typed) { value = typed.to_double(); });
}

bool has_ending(const fs::path& path, std::string_view ending) { return same_name(path.extension().string(), ending); }
bool is_png(const fs::path& path) { return has_ending(path, ".png"); }

const char* ending_for(const Codec* codec) {
    if (codec == nullptr) return ".png";
    return codec->needs_mov ? ".mov" : ".mp4";
}

// A name with no known ending gets the codec's.
fs::path with_ending(fs::path path, const Codec* codec) {
    if (!is_png(path) && !has_ending(path, ".mp4") && !has_ending(path, ".mov")) path += ending_for(codec);
    return path;
}

// The automatic values on screen come and go as the picture settles, which must not keep a video from resuming.
Film resumable(Film film, const fs::path& output) {
    const std::optional<Film> earlier = unfinished_film(output);
    const auto bare = [](Keyframe key) {
        forget_automatic(key.scene);
        return key;
    };
    if (earlier && std::ranges::equal(earlier->keyframes, film.keyframes, {}, bare, bare))
        film.keyframes = earlier->keyframes;
    return film;
}

}  // namespace

VideoDialog::VideoDialog(const Context& context, Timeline& timeline, std::function<void(const VideoRequest&)> start)
    : workspace_(&context.workspace),
      timeline_(&timeline),
      start_(std::move(start)),
      dialog_(context.workspace, "video"),
      destination_(context, "Export a video", {"Videos and frames", "*.mp4 *.mov *.png"}),
      bookmark_store_(context.folders.data / "bookmarks"),
      io_queue_(context) {}

void VideoDialog::open() {
    if (std::exchange(needs_name_, false)) destination_.suggest_new(ending_for(codec_));
    if (timeline_->is_open() && !workspace_->film().keyframes.empty()) kind_ = Kind::film;
    destination_.withdraw();
    dialog_.open();
    io_queue_.post("Bookmarks not read", [this] {
        bookmark_store_.refresh();
        return [this, list = bookmark_store_.list()] { bookmarks_ = list; };
    });
}

void VideoDialog::reopen(std::string error, bool offers_restart) {
    const Kind failed = kind_;
    open();
    kind_ = failed;
    question_ = Question::restart;
    destination_.refuse(std::move(error), offers_restart ? "Discard it and start again" : nullptr);
}

void VideoDialog::advance() {
    io_queue_.deliver();
    destination_.advance(dialog_.is_open());
}

BookmarkList VideoDialog::candidates() const {
    BookmarkList list = bookmarks_;
    std::erase_if(list,
                  [&](const auto& mark) { return !same_iteration(mark->scene.formula, workspace_->scene().formula); });
    return list;
}

Film VideoDialog::chosen_film() const {
    if (kind_ == Kind::film) return workspace_->film();
    require_frames(seconds_, settings_.fps);
    const Scene scene = timeline_->scene_in_guide();
    if (kind_ == Kind::dive) return dive_film(settings_, scene, seconds_);
    if (kind_ == Kind::circle) return seed_circle_film(settings_, scene, radius_, seconds_);
    const BookmarkList marks = candidates();
    std::vector<Point> seeds;
    for (const std::string& file : stops_) {
        const auto mark = std::ranges::find(marks, file, &Bookmark::file);
        if (mark != marks.end()) seeds.push_back(seed_of((*mark)->scene));
    }
    Film settings = settings_;
    settings.loop = loop_;
    return seed_path_film(settings, scene, seeds, seconds_);
}

void VideoDialog::edit_film(const std::function<void(Film&)>& change) {
    kind_ == Kind::film ? workspace_->edit_film(change) : change(settings_);
}

void VideoDialog::edit_on_timeline() try {
    timeline_->load(chosen_film());
    dialog_.close();
} catch (const InputError& error) {
    destination_.refuse(error.what());
}

// The name's ending decides between a movie and PNGs.
VideoRequest VideoDialog::request() const {
    if (!destination_.path().has_filename()) throw InputError("the file needs a name");
    const fs::path output = with_ending(destination_.path(), codec_);
    const Film film = resumable(chosen_film(), output);
    validate(Video{film, 1});
    const std::optional<int> samples = quality_ == 1 ? std::nullopt : std::optional(usual_samples(film) * quality_);
    return {{film, samples, is_png(output) ? nullptr : codec_, nvenc_ && !is_png(output)}, output};
}

void VideoDialog::submit(Question answered) try {
    VideoRequest wanted = request();
    wanted.restart = answered == Question::restart;
    validate(wanted);
    const fs::path& output = wanted.output;
    // Frames beside a work folder are those of the video that resumes.
    const fs::path first = is_png(output) ? frame_file(output, 0, frame_count(wanted.video.film)) : output;
    const bool resumes = is_png(output) && unfinished_film(output);
    if (answered == Question::none && !resumes && destination_.must_ask_about(first)) {
        question_ = Question::replace;
        destination_.refuse(first.filename().string() + " exists already", "Replace it");
        return;
    }
    destination_.make_folder();
    start_(wanted);
    dialog_.close();
} catch (const std::runtime_error& error) {
    log_line(
        fmt::format("{} not exported: {}", with_ending(destination_.path(), codec_).filename().string(), error.what()));
    destination_.refuse(error.what());
}

void VideoDialog::draw_stops() {
    const BookmarkList marks = candidates();
    std::erase_if(stops_, [&](const auto& file) { return std::ranges::count(marks, file, &Bookmark::file) == 0; });
    row_label("Through");
    if (marks.size() < 2) {
        paragraph("Bookmark two or more places of this formula with B, then open this dialog again.", ink::quiet);
        return;
    }
    const auto rows = static_cast<float>(std::min<size_t>(marks.size(), 4));
    ImGui::BeginChild("stops", {0, rows * ImGui::GetFrameHeightWithSpacing()}, false, ImGuiWindowFlags_NoBackground);
    for (const auto& mark : marks) {
        const auto stop = std::ranges::find(stops_, mark->file);
        const bool ticked = stop != stops_.end();
        const std::string number = ticked ? std::to_string(stop - stops_.begin() + 1) : "";
        ImGui::PushID(mark->file.c_str());
        if (choice((number + "###stop").c_str(), ticked, px(28))) {
            if (std::erase(stops_, mark->file) == 0) stops_.push_back(mark->file);
        }
        tooltip("Click the bookmarks in the order in which the seed visits them");
        ImGui::PopID();
        ImGui::SameLine();
        text(mark->name);
    }
    ImGui::EndChild();
    row_label("");
    ImGui::Checkbox("Return to the first", &loop_);
}

void VideoDialog::draw_motion() {
    const bool has_film = !workspace_->film().keyframes.empty();
    if (kind_ == Kind::film && !has_film) kind_ = Kind::dive;
    const std::pair dive("Dive here", Kind::dive);
    const std::pair circle("Seed circle", Kind::circle);
    const std::pair seed_path("Seed path", Kind::seed_path);
    if (has_film ? pick_row("Motion", kind_, {{"Timeline", Kind::film}, dive, circle, seed_path})
                 : pick_row("Motion", kind_, {dive, circle, seed_path}))
        destination_.withdraw();
    if (kind_ == Kind::seed_path) draw_stops();
    if (kind_ == Kind::circle) {
        radius_field_.draw_row("Radius", radius_.to_string(), [&](const Decimal& typed) { radius_ = typed; });
    }
}

void VideoDialog::draw_picture() {
    const std::shared_ptr<const Film> timeline_film = workspace_->shared_film();
    const Film& film = kind_ == Kind::film ? *timeline_film : settings_;
    const FilmFormatRows::Edit edit = [this](const auto& change) { edit_film(change); };
    format_rows_.draw_size(film, edit);
    pick_row("Samples", quality_, {{"Usual", 1}, {"Twice", 2}, {"Four times", 4}});
    if (kind_ != Kind::film) real_row("Seconds", seconds_field_, seconds_);
    format_rows_.draw_fps(film, edit);
    if (kind_ != Kind::film) real_row("Turn °", turn_field_, settings_.turn);
}

void VideoDialog::draw_format() {
    const auto titled = [](size_t index) { return std::pair(codecs.at(index).title, &codecs.at(index)); };
    const Codec* shown = is_png(destination_.path()) ? nullptr : codec_;
    if (pick_row("Format", shown, {titled(0), titled(1), titled(2), titled(3), {"PNGs", nullptr}})) {
        codec_ = shown;
        destination_.suggest(with_ending(destination_.path(), codec_).replace_extension(ending_for(codec_)));
    }
    row_label("");
    ImGui::Checkbox("NVENC", &nvenc_);
    tooltip("Encode on the GPU, if ffmpeg can. It is faster, and the file is larger");
    if (kind_ == Kind::film) return;
    ImGui::SameLine(0, px(16));
    if (choice("Edit it on the timeline", false, share_of_row(1))) edit_on_timeline();
}

void VideoDialog::draw_ending() {
    const DestinationField::Click click = destination_.draw();
    if (click == DestinationField::Click::start) submit(Question::none);
    if (click == DestinationField::Click::answer) submit(question_);
}

void VideoDialog::draw(const FreeArea& area) {
    std::string remark = kind_ == Kind::dive ? "From home to this view" : "A Julia set whose seed moves";
    if (kind_ == Kind::film) remark = film_time_text(duration(workspace_->film())) + " from the timeline";
    dialog_.draw(area, {Dialog::Side::right, px(400)}, "Video", remark, [this] {
        draw_motion();
        draw_picture();
        draw_format();
        draw_ending();
    });
}

}  // namespace hadal
