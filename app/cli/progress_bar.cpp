#include "app/cli/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/ui/time_left.hpp"
#include "render/system/clock.hpp"
#include "render/system/file.hpp"

namespace hadal {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

std::string progress_line(double seconds, const WorkDone& work) {
    if (work.orbit_steps > 0) return fmt::format("{}: {:.0f} steps", work.orbit_name, work.orbit_steps);
    constexpr int cells = 30;
    const double fraction = std::clamp(work.fraction, 0.0, 1.0);
    std::string line = fmt::format("[{:<{}}] {:3.0f}%", std::string(static_cast<size_t>(fraction * cells), '#'), cells,
                                   std::floor(100 * fraction));
    if (const std::string left = time_left_text(seconds, fraction); !left.empty()) line += "  " + left;
    return line;
}

}  // namespace

ProgressBar::~ProgressBar() {
    if (is_terminal_ && shown_at_ > 0) std::fputs(erase_line, out_);
}

void ProgressBar::show(double seconds, const WorkDone& work) {
    // A log's lines come further apart as time goes on, so an hour's work writes about forty.
    const double due = is_terminal_ ? std::max(0.5, shown_at_ + 0.1) : std::max(shown_at_ + 2, shown_at_ * 1.2);
    if (seconds < due) return;
    shown_at_ = seconds;
    const std::string line = progress_line(seconds, work);
    std::fputs((is_terminal_ ? erase_line + line : line + '\n').c_str(), out_);
}

void show_progress(const std::function<bool(std::chrono::milliseconds moment)>& ends_within,
                   const std::function<WorkDone()>& done) {
    ProgressBar bar(stderr, is_terminal(stderr));
    const double start = steady_seconds();
    while (!ends_within(std::chrono::milliseconds(50))) bar.show(steady_seconds() - start, done());
}

}  // namespace hadal
