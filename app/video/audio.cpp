#include "app/video/audio.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "render/system/error.hpp"

namespace hadal {
namespace {

constexpr int decoded_rate = 4000;  // half an hour of it fits what a ChildProcess keeps

std::vector<int16_t> decoded(const std::string& path, double start, double seconds, const std::stop_token& stop) {
    if (std::error_code fault; !std::filesystem::is_regular_file(path, fault))
        throw InputError(fmt::format("the audio file {} is missing", path));
    FfmpegArguments arguments;
    arguments.options(fmt::format("-ss {:.6f}", start)).input_file(path);
    arguments.options(fmt::format("-map 0:a:0 -t {} -ac 1 -ar {} -f s16le pipe:1", seconds, decoded_rate));
    const ChildProcess::Outcome outcome = run_ffmpeg(arguments, stop);
    if (outcome.status != 0)
        throw InputError(fmt::format("no sound can be read from {}: {}", path, failure_message(outcome)));
    if (outcome.output.size() < 2) throw InputError(fmt::format("{} has no sound after {} seconds", path, start));
    std::vector<int16_t> levels(outcome.output.size() / 2);
    std::memcpy(levels.data(), outcome.output.data(), 2 * levels.size());
    return levels;
}

}  // namespace

Waveform read_waveform(const std::string& path, const std::stop_token& stop) {
    constexpr size_t levels_a_peak = decoded_rate / Waveform::peaks_a_second;
    const std::vector<int16_t> levels = decoded(path, 0, 1800, stop);
    Waveform waveform{std::vector<float>((levels.size() + levels_a_peak - 1) / levels_a_peak)};
    for (size_t i = 0; i < levels.size(); ++i) {
        float& peak = waveform.peaks[i / levels_a_peak];
        peak = std::max(peak, std::abs(static_cast<float>(levels[i])));
    }
    const float loudest = std::max(std::ranges::max(waveform.peaks), 1.0F);
    for (float& peak : waveform.peaks) peak /= loudest;
    return waveform;
}

void require_audio(const Film& film, const std::stop_token& stop) {
    if (!film.audio.empty()) decoded(film.audio, film.audio_start, 0.1, stop);
}

std::unique_ptr<ChildProcess> play_audio(const Film& film, double time) try {
    return std::make_unique<ChildProcess>(std::vector<std::string>{
        "ffplay", "-v", "quiet", "-nodisp", "-vn", "-autoexit", "-ss", fmt::format("{:.3f}", film.audio_start + time),
        "-protocol_whitelist", "file", "-i", "file:" + film.audio});
} catch (const MissingProgram&) {
    return nullptr;
}

}  // namespace hadal
