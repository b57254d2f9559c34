// The codecs that ffmpeg is asked for.
#pragma once

#include <array>
#include <string_view>

namespace hadal {

struct Codec {
    std::string_view name;
    const char* title;
    std::string_view pixel_format;
    // The number of threads is fixed and the arithmetic exact, so that every machine encodes a segment alike.
    std::string_view options;
    std::string_view nvenc_options;  // empty if NVENC lacks the codec
    double least_bytes_a_pixel;      // few films take less
    bool needs_mov = false;
};

inline constexpr std::array<Codec, 4> codecs{{
    {"h264", "H.264", "yuv420p", "-c:v libx264 -crf 18 -preset fast -threads 12 -x264-params cpu-independent=1",
     "-c:v h264_nvenc -preset p6 -rc vbr -cq 19 -b:v 0 -profile:v high", 0.01},
    {"h265", "H.265", "yuv420p10le",
     "-c:v libx265 -crf 20 -preset fast -tag:v hvc1 -x265-params log-level=error:pools=12:frame-threads=3:open-gop=0",
     "-c:v hevc_nvenc -preset p6 -rc vbr -cq 21 -b:v 0 -profile:v main10 -tag:v hvc1", 0.005},
    {"av1", "AV1", "yuv420p10le", "-c:v libsvtav1 -crf 26 -preset 7", "-c:v av1_nvenc -preset p6 -rc vbr -cq 26 -b:v 0",
     0.004},
    {"prores", "ProRes", "yuv422p10le", "-c:v prores_ks -profile:v hq -vendor apl0", "", 0.3, true},
}};

}  // namespace hadal
