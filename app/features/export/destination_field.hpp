// The end of an export dialog: the file's name, typed or chosen in the desktop's dialog, and the Export button.
#pragma once

#include <string>

#include "app/features/feature.hpp"
#include "app/platform/file_dialog.hpp"

namespace hadal {

class DestinationField {
public:
    enum class Click : uint8_t { none, start, answer };

    // `title` and `filter` are the desktop dialog's.
    DestinationField(const Context& context, std::string title, FileFilter filter);

    // A name without a folder is then taken to lie beside `path`.
    void suggest(const std::filesystem::path& path);
    // The formula and the time, and then `ending`, in the folder of the last name.
    void suggest_new(std::string_view ending);
    [[nodiscard]] std::filesystem::path path() const;
    // Whether `file` exists, and the user has not already agreed to replace it in the desktop's dialog.
    [[nodiscard]] bool must_ask_about(const std::filesystem::path& file) const;
    // Makes the folder if it is the one for pictures. Another that is missing is more likely a slip.
    void make_folder() const;

    // Shows why the export cannot start, until the name changes. An `answer` is the label of a button that overrules
    // it.
    void refuse(std::string reason, const char* answer = nullptr);
    void withdraw() { refuse({}); }

    // Takes what the desktop's dialog has answered, or closes that once `wanted` is false.
    void advance(bool wanted);
    Click draw();

private:
    void draw_name();

    Workspace* workspace_;
    std::string title_;
    FileFilter filter_;
    FileDialog chooser_;
    std::filesystem::path pictures_;
    std::filesystem::path folder_;
    std::string text_;
    std::filesystem::path agreed_;  // may be replaced

    std::string reason_;
    std::string reason_shown_;  // a new one is scrolled into sight
    const char* answer_ = nullptr;
};

}  // namespace hadal
