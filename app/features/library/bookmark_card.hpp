// The list of bookmarks, at the right of the window.
#pragma once

#include <map>

#include "app/features/library/bookmark_store.hpp"
#include "app/features/library/cached_thumbnail.hpp"

namespace hadal {

class BookmarkCard {
public:
    // What the user can ask for.
    struct Requests {
        std::function<void()> add;
        std::function<void()> close;
        std::function<void(const Bookmark&)> go;
        std::function<void(const Bookmark&, std::string)> rename;
        std::function<void(const Bookmark&)> remove;
        std::function<void()> restore;
    };

    // `io_queue` outlives it.
    BookmarkCard(Context context, IoQueue& io_queue, Requests requests)
        : context_(std::move(context)), io_queue_(&io_queue), requests_(std::move(requests)) {}

    // In pixels, with its margin.
    static float width();
    // It lies just right of `area`.
    void draw(const FreeArea& area, const BookmarkList& bookmarks, bool can_restore);
    // Drops the thumbnails of other bookmarks than these.
    void keep_only(const BookmarkList& bookmarks);

private:
    void draw_title();
    void draw_row(const std::shared_ptr<const Bookmark>& bookmark);
    void draw_picture(const std::shared_ptr<const Bookmark>& bookmark);
    void draw_name(const Bookmark& bookmark);

    Context context_;
    IoQueue* io_queue_;
    Requests requests_;
    std::map<std::shared_ptr<const Bookmark>, CachedThumbnail> thumbnails_;
    std::string draft_;  // the last text of the field that is being edited
};

}  // namespace hadal
