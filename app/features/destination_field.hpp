// The row of an export dialog in which a file's name is typed, or chosen in the desktop's dialog.
#pragma once

#include <array>

#include "app/features/feature.hpp"
#include "app/features/file_dialog.hpp"

namespace hadal {

class DestinationField {
public:
    // `title` and `filter` are the desktop dialog's.
    DestinationField(const Context& context, std::string title, FileFilter filter)
        : workspace_(&context.workspace),
          title_(std::move(title)),
          filter_(std::move(filter)),
          chooser_(context.wake) {}

    // A name without a folder is then taken to lie beside `path`.
    void suggest(const std::filesystem::path& path);
    [[nodiscard]] std::filesystem::path path() const;
    // Makes the folder if it is the suggested one. Another that is missing is more likely a slip.
    void make_folder() const;

    // Both return true if the name has changed.
    bool advance();
    bool draw();
    void close() { chooser_.close(); }

private:
    Workspace* workspace_;
    std::string title_;
    FileFilter filter_;
    FileDialog chooser_;
    std::filesystem::path folder_;
    std::array<char, 4096> text_{};
};

}  // namespace hadal
