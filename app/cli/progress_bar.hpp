#pragma once

#include <cstdio>

namespace hadal {

struct WorkDone {
    double seconds = 0;      // since the work began
    double fraction = 0;     // 0 to 1
    double orbit_steps = 0;  // above 0 while a reference orbit is being computed
    const char* orbit_name = "reference orbit";
};

// Quick work shows nothing. A terminal gets one line, redrawn and at last erased; a log gets a line now and then.
class ProgressBar {
public:
    ProgressBar(std::FILE* out, bool is_terminal) : out_(out), is_terminal_(is_terminal) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar(ProgressBar&&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ProgressBar& operator=(ProgressBar&&) = delete;
    ~ProgressBar();

    void show(const WorkDone& work);

private:
    std::FILE* out_;
    bool is_terminal_;
    double shown_at_ = 0;  // seconds; 0 until the first line
};

}  // namespace hadal
