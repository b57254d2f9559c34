#include "app/features/film/film_track.hpp"

#include <fmt/format.h>

#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

constexpr float ruler_height = 20;
constexpr float card_top = 24;
constexpr float card_height = 42;
constexpr double least_span = 12;  // seconds

}  // namespace

std::string film_time_text(double seconds) {
    const auto tenths = static_cast<int64_t>(std::round(seconds * 10));
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

// The selected one lies on top, and otherwise the later ones do.
std::optional<size_t> FilmTrack::keyframe_at(ImVec2 position, const std::vector<double>& times, size_t selected) const {
    std::optional<size_t> found;
    for (size_t k = 0; k + 1 < times.size() && position.y >= top_ + px(card_top) && found != selected; ++k) {
        if (position.x >= x_of(times[k]) && position.x < x_of(times[k]) + card_.x) found = k;
    }
    return found;
}

FilmTrack::Gesture FilmTrack::follow_pointer(const Film& film, const std::vector<double>& times, size_t selected) {
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const std::optional<size_t> under = keyframe_at(pointer, times, selected);
    if (under) tooltip("Click to show it, and drag to retime it");
    if (!ImGui::IsItemActive()) drag_.reset();
    if (ImGui::IsItemActivated()) {
        drag_ = {under, under ? film.keyframes[*under].seconds : 0};
        if (under) return {.select = under};
    }
    if (!drag_) return {};
    if (!drag_->keyframe) {
        const bool has_moved = ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0;
        return {.seek = has_moved ? std::optional((pointer.x - left_) / pixels_a_second_) : std::nullopt};
    }
    if (*drag_->keyframe == 0 || !ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return {};
    const double seconds = drag_->seconds + ImGui::GetMouseDragDelta().x / pixels_a_second_;
    return {.seconds = std::max(std::round(seconds * 10) / 10, 0.1)};
}

void FilmTrack::draw_ruler(float right) const {
    double step = 1;
    for (const double longer : {2, 5, 10, 15, 30, 60, 120, 300, 600})
        step = step * pixels_a_second_ < px(56) ? longer : step;
    while (step * pixels_a_second_ < px(56)) step *= 2;
    for (int tick = 0; x_of(tick * step) + px(36) < right; ++tick) {
        const float x = std::floor(x_of(tick * step));
        const std::string label = film_time_text(tick * step);
        ImGui::GetWindowDrawList()->AddRectFilled({x, top_ + px(4)}, {x + 1, top_ + px(ruler_height)}, ink::track);
        text_at({x + px(4), top_ + px(2)}, label.substr(0, label.size() - 2), ink::quiet);
    }
}

void FilmTrack::draw_waveform(const Film& film, const Waveform& waveform, float right) const {
    const auto peak_at = [&](int column) {
        const double seconds = film.audio_start + column / pixels_a_second_;
        return std::min(static_cast<size_t>(seconds * Waveform::peaks_a_second), waveform.peaks.size());
    };
    const float middle = top_ + px(card_top) + card_.y / 2;
    for (int column = 0; column < static_cast<int>(right - left_); ++column) {
        const size_t first = peak_at(column);
        if (first == waveform.peaks.size()) return;
        const auto peaks = std::span(waveform.peaks).subspan(first, std::max<size_t>(peak_at(column + 1) - first, 1));
        const float half = std::max(std::ranges::max(peaks) * card_.y / 2, 0.5F);
        const float x = left_ + static_cast<float>(column);
        ImGui::GetWindowDrawList()->AddRectFilled({x, middle - half}, {x + 1, middle + half}, rgba(118, 219, 156, 110));
    }
}

void FilmTrack::draw_keyframe(const Keyframe& key, size_t index, double arrival, bool is_selected) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const ImVec2 low{std::floor(x_of(arrival)), top_ + px(card_top)};
    const ImVec2 high{low.x + card_.x, low.y + card_.y};
    if (key.hold > 0) canvas.AddRectFilled({low.x, low.y - px(4)}, {x_of(arrival + key.hold), low.y - 1}, ink::accent);
    if (!thumbnails_[index]) thumbnails_[index] = std::make_unique<Thumbnail>(*engine_);
    canvas.AddRectFilled(low, high, rgba(28, 31, 38));
    if (ImTextureID picture =
            thumbnails_[index]->texture(key.scene, {static_cast<int>(card_.x), static_cast<int>(card_.y)}))
        canvas.AddImage(picture, low, high);
    canvas.AddRect(low, high, is_selected ? ink::accent : ink::track, 0, 0, is_selected ? px(2) : 1);
}

void FilmTrack::pause() {
    for (const std::unique_ptr<Thumbnail>& thumbnail : thumbnails_) {
        if (thumbnail) thumbnail->pause();
    }
}

FilmTrack::Gesture FilmTrack::draw(const Film& film, size_t selected, double time, const Waveform& waveform) {
    const std::vector<double> times = arrivals(film);
    const float width = std::max(share_of_row(1), px(120));
    const float aspect = static_cast<float>(film.size.width) / static_cast<float>(film.size.height);
    left_ = ImGui::GetCursorScreenPos().x;
    top_ = ImGui::GetCursorScreenPos().y;
    card_ = {std::round(px(card_height) * std::clamp(aspect, 0.5F, 2.4F)), px(card_height)};
    // The scale stands still under the hand.
    if (!drag_) pixels_a_second_ = (width - card_.x) / std::max(times.back(), least_span);
    ImGui::InvisibleButton("track", {width, px(height)});
    const Gesture gesture = follow_pointer(film, times, selected);

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float bottom = top_ + px(height);
    canvas.AddRectFilled({left_, top_}, {left_ + width, bottom}, ink::control, px(4));
    canvas.AddRectFilled({left_, top_ + px(ruler_height)}, {x_of(times.back()), bottom}, ink::control);
    draw_ruler(left_ + width);
    draw_waveform(film, waveform, left_ + width);
    thumbnails_.resize(film.keyframes.size());
    for (size_t k = 0; k < film.keyframes.size(); ++k) {
        const bool is_hidden =
            k + 1 < film.keyframes.size() && std::floor(x_of(times[k]) / 4) == std::floor(x_of(times[k + 1]) / 4);
        if (k != selected && !is_hidden) draw_keyframe(film.keyframes[k], k, times[k], false);
    }
    if (film.keyframes.empty()) {
        text_at({left_ + px(10), top_ + px(card_top + 12)}, "K adds what the frame shows as a keyframe.", ink::quiet);
        return {};
    }
    draw_keyframe(film.keyframes.at(selected), selected, times[selected], true);
    const float x = std::floor(x_of(time));
    canvas.AddRectFilled({x - 1, top_}, {x + 1, bottom}, ink::text);
    canvas.AddTriangleFilled({x - px(5), top_}, {x + px(5), top_}, {x, top_ + px(7)}, ink::text);
    return gesture;
}

}  // namespace hadal
