// What all uses of the ffmpeg program share.
#pragma once

#include <stop_token>

#include "app/platform/child_process.hpp"

namespace hadal {

// Its command line, built from our own options and from single arguments that may hold anything.
class FfmpegArguments {
public:
    // Options, parted by spaces.
    FfmpegArguments& options(std::string_view line);
    FfmpegArguments& argument(std::string text);
    // A user's file, whose whole path is given. ffmpeg reads no protocol into its name, nor follows it to another host.
    FfmpegArguments& input_file(const std::string& path);

    [[nodiscard]] const std::vector<std::string>& list() const { return list_; }

private:
    std::vector<std::string> list_{"ffmpeg", "-nostdin", "-v", "error"};
};

// The first lines that it printed, which name the cause; later ones only follow from it.
std::string failure_message(const ChildProcess::Outcome& outcome);

// Runs it to its end with this input. Throws MissingProgram or Cancelled.
ChildProcess::Outcome run_ffmpeg(const FfmpegArguments& arguments, const std::stop_token& stop,
                                 std::span<const std::byte> input = {});

}  // namespace hadal
