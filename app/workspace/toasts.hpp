// Short messages that show for a while and fade. Times are in seconds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hadal {

enum class Tone : uint8_t { note, success, failure };

struct Message {
    Tone tone = Tone::note;
    std::string text;
};

struct Toast {
    Message message;
    double end = 0;

    [[nodiscard]] double opacity(double now) const;
};

class Toasts {
public:
    // A message that is already showing only stays longer.
    void add(Message message, double now);
    void expire(double now);

    // Oldest first.
    [[nodiscard]] const std::vector<Toast>& showing() const { return toasts_; }
    // How long they will look as they do: 0 while one fades, infinite if there is none.
    [[nodiscard]] double still_for(double now) const;

private:
    std::vector<Toast> toasts_;
};

}  // namespace hadal
