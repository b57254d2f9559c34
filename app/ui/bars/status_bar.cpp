#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "app/ui/bars/bars.hpp"
#include "app/ui/widgets.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

constexpr float status_height = 28;
constexpr float reading_gap = 16;
constexpr float progress_width = 92;  // with its label, which changes

struct Reading {
    std::string_view label;
    std::string value;
    float room = 0;  // kept for the value, so that its neighbours stand still as it changes
    std::string hint;

    [[nodiscard]] float width() const {
        return (label.empty() ? 0 : text_width(label) + px(5)) + std::max(px(room), text_width(value));
    }
};

void draw_reading(const Reading& reading, float x) {
    ImGui::SetCursorPos({x, (px(status_height) - ImGui::GetFontSize()) / 2});
    if (!reading.label.empty()) {
        text(reading.label, ink::quiet);
        ImGui::SameLine(0, px(5));
    }
    text(reading.value);
    tooltip(reading.hint);
}

Reading progress_reading(const Status& status) {
    const Picture& picture = status.picture;
    const auto percent = [](double fraction) { return fmt::format("{}%", static_cast<int>(fraction * 100)); };
    if (const auto steps = status.stretch_steps) {
        return {"Stretch", with_prefix(*steps), 0, "Steps of the orbit for the automatic stretch so far"};
    }
    if (!status.error.empty()) return {"", "Stopped", 0, status.error};
    if (const auto steps = picture.progress.orbit_steps) {
        return {"Orbit", with_prefix(*steps), 0, "Steps of the reference orbit so far"};
    }
    if (const double antialiasing = picture.progress.antialiasing; antialiasing > 0 && !picture.settled) {
        return {"Smoothing", percent(antialiasing), 0, picture.method};
    }
    if (!picture.settled) return {"Refining", percent(picture.progress.fraction), 0, picture.method};
    if (const auto saved = status.screenshot_progress)
        return {"Saving", percent(*saved), 0, "A screenshot; Shift+Esc cancels it"};
    return {"", "Done", 0, picture.method};
}

std::string milliseconds(double ms) {
    return ms < 999.5 ? fmt::format("{:.{}f} ms", ms, ms < 99.95 ? 1 : 0) : fmt::format("{:.1f} s", ms / 1000);
}

// From the right, which is also the order in which a narrow window keeps them.
std::vector<Reading> engine_readings(const Status& status) {
    const Picture& picture = status.picture;
    const std::string device = status.route_reason.empty() ? status.device : status.device + "\n" + status.route_reason;
    Reading progress = progress_reading(status);
    progress.room = progress_width - (progress.label.empty() ? 0 : text_width(progress.label) / theme().scale + 5);
    std::vector<Reading> readings{
        progress,
        {"", status.route, 0, device},
        {"Frame", milliseconds(status.frame_ms), 50, "From input to the drawn frame"},
        {"Kernel", milliseconds(picture.kernel_ms), 50, "Iterating the newest pass: " + picture.method},
        {"Iter/s", with_prefix(picture.iterations_per_second), 44, "Iterations a second, skipped ones included"},
    };
    if (picture.undecided > 0) {
        readings.insert(readings.begin() + 1, {"Undecided", percent_text(picture.undecided), 0,
                                               "Drawn as inside, but it may escape under a far higher limit"});
    }
    return readings;
}

void draw_readings(const Workspace& workspace, const Status& status, float width) {
    const View& view = workspace.scene().view;
    const Reading zoom{"Zoom", zoom_text(view.zoom), 60, "The view is 4 / zoom high"};
    draw_reading(zoom, px(reading_gap));
    const float left = 2 * px(reading_gap) + zoom.width();
    float right = width - px(reading_gap);
    for (const Reading& reading : engine_readings(status)) {
        if (right - reading.width() < left) return;
        draw_reading(reading, right - reading.width());
        right -= reading.width() + px(reading_gap);
    }
    if (const auto position = workspace.cursor()) {
        const Reading cursor{"Cursor", position_text(view, workspace.size(), *position), 0, ""};
        if (left + cursor.width() <= right) draw_reading(cursor, left);
    }
}

}  // namespace

float draw_status_bar(const Workspace& workspace, const Status& status) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float top = display.y - px(status_height);
    ImGui::SetNextWindowPos({0, top});
    ImGui::SetNextWindowSize({display.x, px(status_height)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    const bool visible = ImGui::Begin("status", nullptr,
                                      fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                                          ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(3);
    if (visible) {
        draw_readings(workspace, status, display.x);
        if (!status.picture.settled) {
            const float done = display.x * static_cast<float>(status.picture.progress.fraction);
            ImGui::GetWindowDrawList()->AddRectFilled({0, top}, {done, top + px(2)}, ink::accent);
        }
    }
    ImGui::End();
    return top;
}

}  // namespace hadal
