#include "app/video/ffmpeg.hpp"

#include <fmt/format.h>

#include "render/io/lines.hpp"

namespace hadal {

FfmpegArguments& FfmpegArguments::options(std::string_view line) {
    for (const std::string_view word : words_of(line)) list_.emplace_back(word);
    return *this;
}

FfmpegArguments& FfmpegArguments::argument(std::string text) {
    list_.push_back(std::move(text));
    return *this;
}

FfmpegArguments& FfmpegArguments::input_file(const std::string& path) {
    return options("-protocol_whitelist file -i").argument("file:" + path);
}

std::string failure_message(const ChildProcess::Outcome& outcome) {
    std::string text;
    // SVT-AV1 describes itself whatever the level.
    for (const std::string_view line : words_of(outcome.errors, "\r\n")) {
        if (!line.starts_with("Svt[info]") && text.size() < 300)
            text.append(text.empty() ? "" : "; ").append(trimmed(line));
    }
    if (text.empty()) text = outcome.signal;
    return fmt::format("ffmpeg failed with status {}{}{:.400}", outcome.status, text.empty() ? "" : ": ", text);
}

ChildProcess::Outcome run_ffmpeg(const FfmpegArguments& arguments, const std::stop_token& stop,
                                 std::span<const std::byte> input) {
    ChildProcess process(arguments.list());
    const std::stop_callback killer(stop, [&] { process.kill(); });
    static_cast<void>(process.write(input));  // the outcome says why it stopped reading
    ChildProcess::Outcome outcome = process.wait();
    if (stop.stop_requested()) throw Cancelled();
    return outcome;
}

}  // namespace hadal
