#include "app/platform/file_dialog.hpp"

#include <fmt/format.h>

#include "app/platform/desktop.hpp"

#include "render/system/error.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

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

std::shared_ptr<ChildProcess> start_first(const std::vector<Arguments>& programs) {
    for (const Arguments& arguments : programs) {
        try {
            return std::make_shared<ChildProcess>(arguments);
        } catch (const MissingProgram&) {
            continue;
        } catch (const std::system_error& error) {
            throw InputError(fmt::format("the file dialog did not start: {}", error.what()));
        }
    }
    throw InputError("the file dialog needs zenity or kdialog, and neither is installed");
}

}  // namespace

void FileDialog::ask_to_open(const std::string& title, const std::vector<FileFilter>& filters) {
    ask(title, std::nullopt, filters);
}

void FileDialog::ask_to_save(const std::string& title, const fs::path& suggestion,
                             const std::vector<FileFilter>& filters) {
    ask(title, suggestion, filters);
}

void FileDialog::ask(const std::string& title, const std::optional<fs::path>& suggestion,
                     const std::vector<FileFilter>& filters) {
    close();
    std::vector programs{zenity(title, suggestion, filters), kdialog(title, suggestion, filters)};
    if (on_kde()) std::swap(programs[0], programs[1]);
    answer_.start([program = start_first(programs)](const std::stop_token& stop) {
        const std::stop_callback kill(stop, [&] { program->kill(); });
        return program->wait();
    });
}

std::optional<fs::path> FileDialog::take() {
    std::optional<ChildProcess::Outcome> outcome = answer_.take();
    if (!outcome) return std::nullopt;
    constexpr int cancelled = 1;
    if (outcome->status == cancelled) return std::nullopt;
    if (outcome->output.ends_with('\n')) outcome->output.pop_back();
    if (outcome->status == 0 && !outcome->output.empty()) return outcome->output;
    const std::string& errors = outcome->errors;
    throw InputError(fmt::format("the file dialog gave no file (status {}) {}", outcome->status,
                                 errors.substr(0, errors.find('\n'))));
}

}  // namespace hadal
