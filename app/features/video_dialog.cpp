#include "app/features/video_dialog.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "app/panels/color_widgets.hpp"
#include "app/panels/widgets.hpp"
#include "app/video/reel.hpp"
#include "app/window/screenshots.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// A row of buttons that set `value`. Returns true if one was clicked.
template <class T>
bool pick(const char* label, T& value, std::initializer_list<std::pair<const char*, T>> choices) {
    row_label(label);
    const float width = share_of_row(static_cast<int>(choices.size()));
    bool clicked = false;
    for (const auto& [title, offered] : choices) {
        if (title != choices.begin()->first) ImGui::SameLine();
        if (!choice(title, offered == value, width)) continue;
        value = offered;
        clicked = true;
    }
    return clicked;
}

void number_row(const char* label, NumberField& field, const std::string& value, const NumberField::Accept& accept) {
    row_label(label);
    field.draw(fmt::format("##{}", label).c_str(), value, accept);
}

void whole_row(const char* label, NumberField& field, int& value, int most) {
    number_row(label, field, std::to_string(value),
               [&](const Decimal& typed) { value = static_cast<int>(whole_number(typed, 1, most, label)); });
}

void real_row(const char* label, NumberField& field, double& value) {
    number_row(label, field, fmt::format("{}", value), [&](const Decimal& typed) { value = typed.to_double(); });
}

bool is_png(const fs::path& path) { return same_name(path.extension().string(), ".png"); }

// A name with neither ending gets the usual one.
fs::path with_ending(fs::path path) {
    if (!is_png(path) && !same_name(path.extension().string(), ".mp4")) path += ".mp4";
    return path;
}

// The automatic values on screen come and go as the picture settles, which must not keep a video from resuming.
Scene resumable(const Scene& scene, const fs::path& output) {
    const std::optional<Scene> earlier = unfinished_scene(output);
    const auto bare = [](Scene other) {
        forget_automatic(other);
        return other;
    };
    return earlier && bare(*earlier) == bare(scene) ? *earlier : scene;
}

}  // namespace

VideoDialog::VideoDialog(const Context& context, std::function<void(const VideoOrder&)> start)
    : workspace_(&context.workspace),
      start_(std::move(start)),
      destination_(context, "Export a video", {"Videos and frames", "*.mp4 *.png"}),
      shelf_(context.folders.data / "bookmarks"),
      errands_(context) {
    destination_.suggest(pictures_folder() / "video.mp4");
}

void VideoDialog::open() {
    if (std::exchange(needs_name_, false)) {
        const std::string name = screenshot_name(workspace_->scene().formula, fmt::localtime(std::time(nullptr)));
        const fs::path last = with_ending(destination_.path());
        destination_.suggest(last.parent_path() / (name + last.extension().string()));
    }
    withdraw();
    open_ = true;
    errands_.post("Bookmarks not read", [this] {
        shelf_.refresh();
        return [this, list = shelf_.list()] { bookmarks_ = list; };
    });
}

void VideoDialog::reopen(std::string error, bool offers_restart) {
    open();
    error_ = std::move(error);
    if (offers_restart) question_ = Question::restart;
}

void VideoDialog::close() {
    open_ = false;
    destination_.close();
}

void VideoDialog::withdraw() {
    question_ = Question::none;
    error_.clear();
}

void VideoDialog::advance() {
    errands_.deliver();
    if (destination_.advance()) withdraw();
}

BookmarkList VideoDialog::candidates() const {
    BookmarkList list = bookmarks_;
    std::erase_if(list,
                  [&](const auto& mark) { return mark->scene.formula.steps != workspace_->scene().formula.steps; });
    return list;
}

VideoOrder VideoDialog::order() const {
    if (!destination_.path().has_filename()) throw InputError("the file needs a name");
    VideoOrder order{video_, with_ending(destination_.path())};
    Video& video = order.video;
    const Scene scene = workspace_->services().exact_scene();
    if (kind_ == Kind::circle) video.motion = SeedCircle{seed_of(scene), radius_};
    if (kind_ == Kind::tour) {
        const BookmarkList marks = candidates();
        SeedTour tour{{}, loop_};
        for (const std::string& file : stops_) {
            const auto mark = std::ranges::find(marks, file, &Bookmark::file);
            if (mark != marks.end()) tour.stops.push_back(seed_of((*mark)->scene));
        }
        video.motion = std::move(tour);
    }
    video.scene = resumable(video.motion ? julia_scene(scene) : scene, order.output);
    video.samples = sample_count(video) * quality_;
    return order;
}

void VideoDialog::submit(Question answered) try {
    withdraw();
    VideoOrder wanted = order();
    wanted.restart = answered == Question::restart;
    validate(wanted);
    const fs::path& output = wanted.output;
    // Frames beside a work folder are those of the video that resumes.
    const fs::path first = is_png(output) ? frame_file(output, 0, frame_count(wanted.video)) : output;
    const bool resumes = is_png(output) && unfinished_scene(output);
    if (std::error_code fault; answered == Question::none && !resumes && fs::exists(first, fault)) {
        question_ = Question::replace;
        throw InputError(first.filename().string() + " exists already");
    }
    destination_.make_folder();
    start_(wanted);
    close();
} catch (const InputError& error) {
    error_ = error.what();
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
    if (pick("Motion", kind_, {{"Dive here", Kind::dive}, {"Seed circle", Kind::circle}, {"Seed path", Kind::tour}})) {
        withdraw();
    }
    if (kind_ == Kind::tour) draw_stops();
    if (kind_ == Kind::circle) {
        number_row("Radius", radius_field_, radius_.to_string(), [&](const Decimal& typed) { radius_ = typed; });
    }
}

void VideoDialog::draw_picture() {
    pick("Size", video_.size,
         {{"720p", {1280, 720}}, {"1080p", {1920, 1080}}, {"4K", {3840, 2160}}, {"Upright", {1080, 1920}}});
    whole_row("Width", width_field_, video_.size.width, max_video_side);
    whole_row("Height", height_field_, video_.size.height, max_video_side);
    pick("Samples", quality_, {{"Usual", 1}, {"Twice", 2}, {"Four times", 4}});
}

void VideoDialog::draw_timing() {
    real_row("Seconds", seconds_field_, video_.seconds);
    whole_row("Fps", fps_field_, video_.fps, max_fps);
    real_row("Turn °", turn_field_, video_.turn);
}

void VideoDialog::draw_ending() {
    if (bool png = is_png(destination_.path()); pick("Format", png, {{"MP4", false}, {"Numbered PNGs", true}})) {
        destination_.suggest(with_ending(destination_.path()).replace_extension(png ? ".png" : ".mp4"));
        withdraw();
    }
    if (destination_.draw()) withdraw();
    ImGui::Spacing();
    if (choice("Export", true, share_of_row(1))) submit(Question::none);
    // Below Export, so that a double click on that destroys nothing.
    if (!error_.empty()) paragraph(error_, ink::failure);
    const char* answer = question_ == Question::replace ? "Replace it" : "Discard it and start again";
    if (question_ != Question::none && choice(answer, false, share_of_row(1))) submit(question_);
    if (std::exchange(error_shown_, error_) != error_) ImGui::SetScrollHereY(1);
}

void VideoDialog::draw(const Room& room) {
    if (!open_) return;
    const float gap = px(12);
    const ImVec2 most{std::min(px(400), std::max(room.right - 2 * gap, px(200))),
                      std::max(room.bottom - room.top - 2 * gap, px(60))};
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::SetNextWindowSizeConstraints({most.x, 0}, most);
    ImGui::SetNextWindowPos({room.right - gap - most.x, room.top + gap});
    if (ImGui::Begin("video", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        const char* remark = kind_ == Kind::dive ? "From home to this view" : "A Julia set whose seed moves";
        if (closable_heading("Video", remark)) close();
        draw_motion();
        draw_picture();
        draw_timing();
        draw_ending();
    }
    ImGui::End();
}

}  // namespace hadal
