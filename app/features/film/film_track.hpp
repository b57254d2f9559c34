// The timeline's strip: a ruler, the keyframes' thumbnails, the waveform and the playhead.
#pragma once

#include "app/features/feature.hpp"
#include "app/ui/thumbnails/thumbnail.hpp"
#include "app/video/audio.hpp"

namespace hadal {

// "1:05.3".
std::string film_time_text(double seconds);

class FilmTrack {
public:
    static constexpr float height = 70;  // at scale 1

    // What the user asks for.
    struct Gesture {
        std::optional<double> seek{};
        std::optional<size_t> select{};
        std::optional<double> seconds{};  // for the leg of the selected keyframe
    };

    explicit FilmTrack(Engine& engine) : engine_(&engine) {}

    // It fills the row.
    Gesture draw(const Film& film, size_t selected, double time, const Waveform& waveform);

    // Drops the thumbnails that are still being rendered, for when it is not drawn.
    void pause();

private:
    struct Drag {
        std::optional<size_t> keyframe;  // or else the playhead
        double seconds = 0;              // that keyframe's, when it was taken
    };

    [[nodiscard]] float x_of(double time) const { return left_ + static_cast<float>(time * pixels_a_second_); }
    [[nodiscard]] std::optional<size_t> keyframe_at(ImVec2 position, const std::vector<double>& times,
                                                    size_t selected) const;
    Gesture follow_pointer(const Film& film, const std::vector<double>& times, size_t selected);
    void draw_ruler(float right) const;
    void draw_waveform(const Film& film, const Waveform& waveform, float right) const;
    void draw_keyframe(const Keyframe& key, size_t index, double arrival, bool is_selected);

    Engine* engine_;
    std::vector<std::unique_ptr<Thumbnail>> thumbnails_;
    float left_ = 0;
    float top_ = 0;
    ImVec2 card_;  // a thumbnail's size
    double pixels_a_second_ = 1;
    std::optional<Drag> drag_;
};

}  // namespace hadal
