#include "app/platform/file_dialog.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "app/platform/child_process.hpp"
#include "render/system/error.hpp"
#include "render/system/file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

bool on_kde() {
    const char* desktop = std::getenv("XDG_CURRENT_DESKTOP");
    return desktop != nullptr && std::string_view(desktop).find("KDE") != std::string_view::npos;
}

// A `suggestion` makes it a dialog for saving.
Arguments zenity(const std::string& title, const std::optional<fs::path>& suggestion,
                 const std::vector<FileFilter>& filters) {
    Arguments arguments{"zenity", "--file-selection", "--title=" + title};
    if (suggestion) {
        arguments.insert(arguments.end(), {"--save", "--confirm-overwrite", "--filename=" + suggestion->string()});
    }
    for (const auto& [name, patterns] : filters)
        arguments.push_back(fmt::format("--file-filter={} | {}", name, patterns));
    arguments.emplace_back("--file-filter=All files | *");
    return arguments;
}

Arguments kdialog(const std::string& title, const std::optional<fs::path>& suggestion,
                  const std::vector<FileFilter>& filters) {
    std::string list;
    for (const auto& [name, patterns] : filters) list += fmt::format("{} ({})\n", name, patterns);
    // Starting with a dot or a slash, the path cannot be taken for an option.
    return {"kdialog", "--title=" + title, suggestion ? "--getsavefilename" : "--getopenfilename",
            (fs::path(".") / suggestion.value_or("")).string(), list + "All files (*)"};
}

std::unique_ptr<ChildProcess> start_first(const std::vector<Arguments>& programs) {
    for (const Arguments& arguments : programs) {
        try {
            return std::make_unique<ChildProcess>(arguments);
        } catch (const MissingProgram&) {
            continue;
        } catch (const std::system_error& error) {
            throw InputError(fmt::format("the file dialog did not start: {}", error.what()));
        }
    }
    throw InputError("the file dialog needs zenity or kdialog, and neither is installed");
}

// zenity 4.0.0 and 4.0.1 show a suggested name only if its file exists. So an empty one does, while the dialog opens.
class Placeholder {
public:
    explicit Placeholder(const fs::path& path) {
        const std::string version = ChildProcess({"zenity", "--version"}).wait().output;
        if ((version == "4.0.0\n" || version == "4.0.1\n") && File(std::fopen(path.c_str(), "wxe"))) path_ = path;
    }
    Placeholder(const Placeholder&) = delete;
    Placeholder& operator=(const Placeholder&) = delete;
    ~Placeholder() {
        if (std::error_code fault; exists() && fs::file_size(path_, fault) == 0) fs::remove(path_, fault);
    }
    [[nodiscard]] bool exists() const { return !path_.empty(); }

private:
    fs::path path_;
};

}  // namespace

std::optional<fs::path> FileDialog::run(const Question& question, const std::stop_token& stop) {
    const auto& [title, suggestion, filters] = question;
    std::vector programs{zenity(title, suggestion, filters), kdialog(title, suggestion, filters)};
    if (on_kde()) std::swap(programs[0], programs[1]);
    std::optional<Placeholder> placeholder;
    try {
        if (suggestion && !on_kde()) placeholder.emplace(*suggestion);
    } catch (const std::runtime_error&) {
        placeholder.reset();  // starting it tells what is wrong
    }
    const std::unique_ptr<ChildProcess> program = start_first(programs);
    const std::stop_callback kill(stop, [&] { program->kill(); });
    // If it stayed, the dialog would ask whether to replace it.
    for (int tenths = 0; placeholder && placeholder->exists() && tenths < 20 && !program->ended(); ++tenths)
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    placeholder.reset();

    ChildProcess::Outcome outcome = program->wait();
    constexpr int cancelled = 1;
    if (outcome.status == cancelled) return std::nullopt;
    if (outcome.output.ends_with('\n')) outcome.output.pop_back();
    if (outcome.status == 0 && !outcome.output.empty()) return outcome.output;
    throw InputError(fmt::format("the file dialog gave no file (status {}) {}", outcome.status,
                                 outcome.errors.substr(0, outcome.errors.find('\n'))));
}

}  // namespace hadal
