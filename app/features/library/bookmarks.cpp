#include <GLFW/glfw3.h>
#include <fmt/chrono.h>

#include "app/features/library/bookmark_card.hpp"
#include "app/features/registry.hpp"
#include "app/ui/wording.hpp"
#include "app/workspace/scene_flight.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

constexpr double refresh_gap = 1;  // seconds between looks for other copies' changes, while frames are drawn anyway

std::string name_for(const Scene& scene) {
    return fmt::format("{}, {:%d %b %H:%M}", scene.formula.julia ? "Julia set" : formula_title(scene.formula),
                       local_time());
}

class Bookmarks final : public Feature {
public:
    explicit Bookmarks(const Context& context)
        : workspace_(&context.workspace),
          store_(context.folders.data / "bookmarks"),
          card_(context, io_queue_, requests()),
          flight_(context.workspace),
          io_queue_(context) {
        refresh();
    }

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::go,
             .title = "Add a bookmark",
             .shortcuts = {{'B'}},
             .run = [this] { add(); },
             .hint = "Keep the place, the formula and the Look",
             .starts_group = true},
            {.menu = Menu::go,
             .title = "Bookmarks",
             .shortcuts = {{'B', true}},
             .run = [this] { toggle(); },
             .checked = [this] { return showing(); },
             .hint = "Go to, rename or delete a bookmark"},
            {.shortcuts = {{GLFW_KEY_ESCAPE}},
             .run = [this] { open_ = false; },
             .enabled = [this] { return showing(); }},
        };
    }

    void advance() override {
        io_queue_.deliver();
        flight_.advance();
        if (showing() && workspace_->now() > next_refresh_) refresh();
    }

    [[nodiscard]] bool in_gesture() const override { return flight_.under_way(); }
    void interrupt() override { flight_.give_up(); }

    void reserve(FreeArea& area) override {
        if (showing()) area.right -= BookmarkCard::width();
        left_over_ = area;
    }

    void draw(const FreeArea& /*area*/) override {
        if (showing()) card_.draw(left_over_, list_, !deleted_.empty());
    }

    void finish() override {
        change("Bookmarks not saved", [this] {
            store_.store_unstored();
            return IoQueue::Reply();
        });
        io_queue_.finish();
        for (const auto& bookmark : list_) {
            if (bookmark->stored) continue;
            log_line("\n# A bookmark that could not be saved. Paste it into Hadal to go back there.\n" +
                     bookmark_to_toml(*bookmark));
        }
    }

private:
    BookmarkCard::Requests requests() {
        return {.add = [this] { add(); },
                .close = [this] { open_ = false; },
                .go = [this](const Bookmark& bookmark) { flight_.start(bookmark.scene); },
                .rename = [this](const Bookmark& bookmark, std::string name) { rename(bookmark, std::move(name)); },
                .remove = [this](const Bookmark& bookmark) { remove(bookmark); },
                .restore = [this] { restore(); }};
    }

    [[nodiscard]] bool showing() const { return open_ && workspace_->layout().panels; }

    void toggle() {
        open_ = !showing();
        if (!open_) return;
        workspace_->layout().panels = true;
        refresh();
    }

    void refresh() {
        next_refresh_ = workspace_->now() + refresh_gap;
        io_queue_.post("Bookmarks not read", [this]() -> IoQueue::Reply {
            std::vector<std::string> faults = store_.refresh();
            BookmarkList list = store_.list();
            if (faults.empty() && list == sent_) return {};
            sent_ = list;
            return [this, faults = std::move(faults), list = std::move(list)] {
                for (const std::string& fault : faults) report(*workspace_, {Tone::failure, fault});
                list_ = list;
                card_.keep_only(list_);
            };
        });
    }

    void change(std::string failure, std::function<IoQueue::Reply()> task) {
        io_queue_.post(std::move(failure), std::move(task));
        refresh();
    }

    void add() {
        change("This bookmark lasts only until Hadal closes", [this, scene = workspace_->services().exact_scene()] {
            store_.add(name_for(scene), scene);
            return [this] {
                workspace_->tell({Tone::success, showing() ? "Bookmarked" : "Bookmarked. Ctrl+B lists your places."});
            };
        });
    }

    void rename(const Bookmark& bookmark, std::string name) {
        change("Bookmark not renamed", [this, file = bookmark.file, name = std::move(name)] {
            store_.rename(file, name);
            return IoQueue::Reply();
        });
    }

    void remove(const Bookmark& bookmark) {
        change("Bookmark not deleted", [this, bookmark] {
            store_.remove(bookmark.file);
            return [this, bookmark] { deleted_.push_back(bookmark); };
        });
    }

    void restore() {
        change("Bookmark not restored", [this, bookmark = deleted_.back()] {
            store_.restore(bookmark);
            return IoQueue::Reply();
        });
        deleted_.pop_back();
    }

    Workspace* workspace_;
    BookmarkStore store_;  // only io_queue_'s tasks use it
    BookmarkList sent_;    // likewise
    BookmarkList list_;
    std::vector<Bookmark> deleted_;
    BookmarkCard card_;
    SceneFlight flight_;
    FreeArea left_over_;  // the card lies at its right edge
    bool open_ = false;
    double next_refresh_ = 0;
    IoQueue io_queue_;
};

}  // namespace

std::unique_ptr<Feature> make_bookmarks(const Context& context) { return std::make_unique<Bookmarks>(context); }

}  // namespace hadal
