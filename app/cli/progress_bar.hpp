#pragma once

#include <chrono>
#include <cstdio>
#include <functional>

namespace hadal {

struct WorkDone {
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

    // `seconds` have passed since the work began.
    void show(double seconds, const WorkDone& work);

private:
    std::FILE* out_;
    bool is_terminal_;
    double shown_at_ = 0;  // seconds; 0 until the first line
};

// Shows on standard error what is `done`, until the work has ended. `ends_within` waits at most a moment for that.
void show_progress(const std::function<bool(std::chrono::milliseconds moment)>& ends_within,
                   const std::function<WorkDone()>& done);

}  // namespace hadal
