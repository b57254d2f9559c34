// Asks for a video's motion, size, length and file. It leaves the picture free to be moved.
#pragma once

#include "app/features/export/destination_field.hpp"
#include "app/features/film/timeline.hpp"
#include "app/features/io_queue.hpp"
#include "app/features/library/bookmark_store.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/number_field.hpp"
#include "app/video/video_export.hpp"

namespace hadal {

class VideoDialog {
public:
    // An exception from `start` shows in the dialog, which stays open.
    VideoDialog(const Context& context, Timeline& timeline, std::function<void(const VideoRequest&)> start);

    void open();
    // Opens as it was left, with the reason why the export failed.
    void reopen(std::string error, bool offers_restart);
    // The next `open` suggests a new name. Until then it keeps the last, under which the video resumes.
    void forget_name() { needs_name_ = true; }
    void advance();
    void draw(const FreeArea& area);

private:
    enum class Kind : uint8_t { dive, circle, seed_path, film };
    enum class Question : uint8_t { none, replace, restart };

    void draw_motion();
    void draw_stops();
    void draw_picture();
    void draw_format();
    void draw_ending();

    // The bookmarks that have the scene's formula.
    [[nodiscard]] BookmarkList candidates() const;
    [[nodiscard]] Film chosen_film() const;
    void edit_film(const std::function<void(Film&)>& change);
    void edit_on_timeline();
    [[nodiscard]] VideoRequest request() const;
    void submit(Question answered);

    Workspace* workspace_;
    Timeline* timeline_;
    std::function<void(const VideoRequest&)> start_;
    Dialog dialog_;
    bool needs_name_ = true;

    Kind kind_ = Kind::dive;
    Film settings_;  // for all kinds but the timeline's film
    double seconds_ = 30;
    const Codec* codec_ = codecs.data();  // null for PNGs
    bool nvenc_ = false;
    int quality_ = 1;  // times the usual samples
    Decimal radius_ = Decimal::parse("0.02");
    std::vector<std::string> stops_;  // bookmarks' files, in the order in which they were ticked
    bool loop_ = true;
    FilmFormatRows format_rows_;
    NumberField radius_field_, seconds_field_, turn_field_;
    DestinationField destination_;
    Question question_ = Question::none;  // that its refusal asks

    BookmarkStore bookmark_store_;  // only io_queue_'s tasks use it
    BookmarkList bookmarks_;
    IoQueue io_queue_;
};

}  // namespace hadal
