// How the Timeline is drawn.
#include <fmt/format.h>

#include "app/features/film/timeline.hpp"
#include "app/ui/text_input.hpp"
#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

struct EasingChoice {
    const char* title;
    const char* hint;
};

// In the order of Easing.
constexpr std::array<EasingChoice, 4> easing_choices{{
    {"Flow", "It passes this keyframe without stopping, unless it holds or turns back there"},
    {"Ease", "It comes to rest at this keyframe"},
    {"Linear", "One speed all the way to this keyframe"},
    {"Cut", "The keyframe before stays, and then this one is there at once"},
}};

}  // namespace

void Timeline::reserve(FreeArea& area) {
    if (!is_open_ || !workspace_->layout().panels) return;
    const float height = 2 * (px(8) + ImGui::GetFrameHeightWithSpacing()) + px(FilmTrack::height);
    panel_ = {area.left, area.bottom - height, area.right, area.bottom};
    area.bottom = panel_.top;
}

void Timeline::draw_buttons() {
    const auto button = [&](const char* label, float width, bool lit, const char* hint,
                            const std::function<void()>& run) {
        if (choice(label, lit, px(width))) workspace_->attempt(run);
        tooltip(hint);
        ImGui::SameLine();
    };
    const float right = ImGui::GetCursorPosX() + share_of_row(1);
    const bool playing = player_.playing();
    button(playing ? "Pause###play" : "Play###play", 48, playing, "Space",
           [&] { playing ? player_.stop() : player_.play(); });
    button("Add", 40, false, "Add what the frame shows, after the selected keyframe (K)", [this] { add_keyframe(); });
    button("Update", 56, false, "Give the selected keyframe what the frame shows (Shift+K)", [this] {
        if (has_keyframes()) update_keyframe();
    });
    if (icon_button(Icon::more, "Duplicate, move or delete the keyframe", px(24), has_keyframes(), false))
        ImGui::OpenPopup("keyframe");
    if (ImGui::BeginPopup("keyframe", ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav)) {
        for (const Action& action : keyframe_actions_) {
            if (!action.title.empty() && ImGui::MenuItem(action.title.c_str(), nullptr, false, action.enabled()))
                run_action(action, *workspace_);
        }
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    const float end_buttons = right - px(48 + 62 + 24) - 2 * ImGui::GetStyle().ItemSpacing.x;
    const std::string time = film_time_text(player_.time()) + " / " + film_time_text(duration(workspace_->film()));
    if (ImGui::GetCursorPosX() + text_width(time) < end_buttons) text(time, ink::quiet);
    ImGui::SameLine(end_buttons);
    button("Film…", 48, settings_.is_open(), "Audio, cycling, the depth counter, the shape and more",
           [this] { settings_.toggle(); });
    button("Export…", 62, false, "Ctrl+E", export_);
    if (icon_button(Icon::cross, "Close (T)", px(24), true, false)) is_open_ = false;
}

void Timeline::draw_track() {
    const std::shared_ptr<const Film> film = workspace_->shared_film();
    const FilmTrack::Gesture gesture = track_.draw(*film, selected(), player_.time(), settings_.waveform());
    workspace_->attempt([&] {
        if (gesture.select) select(*gesture.select);
        if (gesture.seek) {
            workspace_->services().interrupt();
            player_.seek(*gesture.seek);
        }
        if (gesture.seconds) {
            edit_selected([&](Keyframe& key) { key.seconds = *gesture.seconds; });
            select(selected());
        }
    });
}

void Timeline::draw_number(const char* label, NumberField& field, double Keyframe::* member, const char* hint) {
    // A click on another keyframe also leaves the field, whose text is still for this one.
    const size_t index = std::min(fields_for_, workspace_->film().keyframes.size() - 1);
    const auto accept = [&](const Decimal& typed) {
        workspace_->edit_film([&](Film& film) { film.keyframes[index].*member = typed.to_double(); });
    };
    ImGui::AlignTextToFramePadding();
    text(label, ink::quiet);
    ImGui::SameLine();
    const ImVec2 next{ImGui::GetCursorPosX() + px(42) + ImGui::GetStyle().ItemSpacing.x, ImGui::GetCursorPosY()};
    field.draw(fmt::format("##{}", label).c_str(), fmt::format("{:.4g}", workspace_->film().keyframes[index].*member),
               accept, px(42));
    tooltip(hint);
    ImGui::SetCursorPos(next);
}

void Timeline::draw_keyframe_row() {
    const bool has_leg = selected() != 0 || workspace_->film().loop;
    ImGui::BeginDisabled(!has_leg);
    draw_number("Travel", seconds_, &Keyframe::seconds, "Seconds from the keyframe before");
    const auto easing = static_cast<size_t>(workspace_->film().keyframes[selected()].easing);
    if (begin_menu("easing", easing_choices.at(easing).title, px(52))) {
        for (size_t i = 0; i < easing_choices.size(); ++i) {
            if (ImGui::Selectable(easing_choices.at(i).title, i == easing))
                edit_selected([&](Keyframe& key) { key.easing = static_cast<Easing>(i); });
            tooltip(easing_choices.at(i).hint);
        }
        end_menu();
    }
    ImGui::SameLine();
    draw_number("Turn", turn_, &Keyframe::turn,
                "Degrees to turn on the way, such as 360; it still ends as the keyframe is turned");
    ImGui::EndDisabled();
    draw_number("Hold", hold_, &Keyframe::hold, "Seconds to stay at this keyframe");

    const size_t index = std::min(fields_for_, workspace_->film().keyframes.size() - 1);
    std::string title = workspace_->film().keyframes[index].title;
    if (input_text("##title", title, ImGuiInputTextFlags_None, -FLT_MIN, "Title")) {
        if (std::exchange(title_has_changed_, true)) workspace_->history().resume_step();
        workspace_->attempt([&] { workspace_->edit_film([&](Film& film) { film.keyframes[index].title = title; }); });
    }
    title_has_changed_ &= ImGui::IsItemActive();
    fields_for_ = selected();
}

void Timeline::draw(const FreeArea& area) {
    const std::optional<FreeArea> drawn = is_open_ ? std::optional(area) : std::nullopt;
    guide_is_stale_ |= std::exchange(guide_area_, drawn) != drawn;
    if (!is_open_) return;
    player_.draw_guide();
    if (!workspace_->layout().panels) return;

    const float reason = seconds_.is_refusing() || hold_.is_refusing() || turn_.is_refusing() ? px(40) : 0;
    ImGui::SetNextWindowPos({panel_.left, panel_.top - reason});
    ImGui::SetNextWindowSize({panel_.right - panel_.left, panel_.bottom - panel_.top + reason});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(10), px(8)});
    if (ImGui::Begin("timeline", nullptr,
                     fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
        draw_buttons();
        draw_track();
        if (has_keyframes()) draw_keyframe_row();
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
    settings_.draw(area);
}

}  // namespace hadal
