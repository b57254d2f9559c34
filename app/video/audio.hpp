// A film's audio, which ffmpeg reads.
#pragma once

#include "app/video/ffmpeg.hpp"
#include "render/film/film.hpp"

namespace hadal {

// The peaks of an audio file from its beginning, up to half an hour.
struct Waveform {
    static constexpr int peaks_a_second = 100;

    std::vector<float> peaks;  // 0 to 1, where the loudest is 1
};

// These two throw InputError if the file is missing or has no sound there, and what run_ffmpeg does.
Waveform read_waveform(const std::string& path, const std::stop_token& stop);
void require_audio(const Film& film, const std::stop_token& stop);

// Plays it from this time of the film on, for as long as the result lives. Null if there is no ffplay.
std::unique_ptr<ChildProcess> play_audio(const Film& film, double time);

}  // namespace hadal
