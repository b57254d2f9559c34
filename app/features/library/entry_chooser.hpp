// The dialog in which an entry of a Fractint file is chosen by its picture. Entries are read as they come into sight.
#pragma once

#include "app/features/io_queue.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/thumbnails/scene_grid.hpp"
#include "render/io/fractint/entry_file.hpp"

namespace hadal {

class EntryChooser {
public:
    struct Choice {
        EntryFile file;
        size_t entry = 0;
    };

    explicit EntryChooser(const Context& context)
        : dialog_(context.workspace, "entries"), grid_(context.engine), io_queue_(context) {}

    // Opens the dialog. `source` is its title.
    void offer(std::string source, const EntryFile& file);
    // Whether there is a file to show again.
    [[nodiscard]] bool has_file() const { return file_ != nullptr; }
    void open() { dialog_.open(); }
    void close() { dialog_.close(); }

    void advance() { io_queue_.deliver(); }
    // Returns the entry that was clicked.
    std::optional<Choice> draw(const FreeArea& area);

private:
    void read_entries_in_sight();

    Dialog dialog_;
    SceneGrid grid_;
    std::string source_;
    std::shared_ptr<const EntryFile> file_;
    bool reading_ = false;
    IoQueue io_queue_;
};

}  // namespace hadal
