#include <algorithm>
#include <cmath>

#include "app/ui/bars/bars.hpp"
#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

constexpr float narrowest_messages = 200;

uint32_t color_of(Tone tone) {
    if (tone == Tone::note) return ink::accent;
    return tone == Tone::success ? ink::success : ink::failure;
}

// Draws over every panel and takes no input. Returns the y of its top.
float draw_message(const Message& message, double opacity, const FreeArea& area) {
    const auto faded = [&](uint32_t color) {
        ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color);
        channels.w *= static_cast<float>(opacity);
        return ImGui::ColorConvertFloat4ToU32(channels);
    };
    const float bottom = area.bottom;
    const float wrap = std::clamp(area.right - area.left - px(70), px(80), px(720));
    const ImVec2 words = ImGui::CalcTextSize(message.text.c_str(), nullptr, false, wrap);
    const ImVec2 size{words.x + px(46), words.y + px(18)};
    const ImVec2 low{std::floor((area.left + area.right - size.x) / 2), bottom - size.y};

    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled(low, {low.x + size.x, bottom}, faded(ink::surface), px(10));
    canvas.AddRect(low, {low.x + size.x, bottom}, faded(ink::line), px(10));
    canvas.AddCircleFilled({low.x + px(17), low.y + px(17)}, px(4), faded(color_of(message.tone)));
    canvas.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {low.x + px(30), low.y + px(9)}, faded(ink::text),
                   message.text.c_str(), nullptr, wrap);
    return low.y;
}

}  // namespace

void draw_messages(const Workspace& workspace, const Status& status, FreeArea area) {
    // In a strip too narrow to read them in, they lie over the panels after all.
    if (area.right - area.left < px(narrowest_messages))
        area = {0, area.top, ImGui::GetIO().DisplaySize.x, area.bottom};
    area.bottom -= px(14);
    if (!status.error.empty()) area.bottom = draw_message({Tone::failure, status.error}, 1, area) - px(6);
    for (const Toast& toast : workspace.toasts().showing()) {
        area.bottom = draw_message(toast.message, toast.opacity(workspace.now()), area) - px(6);
    }
}

}  // namespace hadal
