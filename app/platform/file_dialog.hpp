// The desktop's own dialog for choosing a file. On Linux, zenity or kdialog shows it. Meanwhile the window goes on.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "render/system/latest_task.hpp"

namespace hadal {

struct FileFilter {
    std::string name;      // such as "Images"
    std::string patterns;  // such as "*.png *.jpg"
};

// It belongs to the GL thread, and closes its dialog when it ends.
class FileDialog {
public:
    // `wake` is called on another thread once the user has answered.
    explicit FileDialog(std::function<void()> wake) : answer_(std::move(wake)) {}

    // Each replaces a dialog that is showing.
    void ask_to_open(const std::string& title, const std::vector<FileFilter>& filters) {
        ask({title, std::nullopt, filters});
    }
    // The dialog asks before it accepts the name of a file that exists.
    void ask_to_save(const std::string& title, const std::filesystem::path& suggestion,
                     const std::vector<FileFilter>& filters) {
        ask({title, suggestion, filters});
    }
    void close() { answer_.cancel(); }

    [[nodiscard]] bool showing() const { return answer_.busy(); }
    // The chosen path, once. Nothing while the dialog shows or if it was cancelled. Throws InputError if it failed.
    std::optional<std::filesystem::path> take() { return answer_.take().value_or(std::nullopt); }

private:
    struct Question {
        std::string title;
        std::optional<std::filesystem::path> suggestion;  // makes it a dialog for saving
        std::vector<FileFilter> filters;
    };

    // Blocks until the user answers, or it is stopped.
    static std::optional<std::filesystem::path> run(const Question& question, const std::stop_token& stop);

    void ask(Question question) {
        answer_.start([asked = std::move(question)](const std::stop_token& stop) { return run(asked, stop); });
    }

    LatestTask<std::optional<std::filesystem::path>> answer_;
};

}  // namespace hadal
