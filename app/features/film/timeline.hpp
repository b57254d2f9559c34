// The panel along the bottom in which a film is put together.
#pragma once

#include "app/features/film/film_player.hpp"
#include "app/features/film/film_settings.hpp"
#include "app/features/film/film_track.hpp"

namespace hadal {

class Timeline final : public Feature {
public:
    explicit Timeline(const Context& context);

    // Opens with this film in place of its own. Throws as Workspace::edit_film does.
    void load(Film film);
    [[nodiscard]] bool is_open() const { return is_open_; }
    // The scene that is being explored, as far as a film would show it.
    [[nodiscard]] Scene scene_in_guide() const { return player_.scene_in_guide(); }
    // What its Export button does.
    void export_with(std::function<void()> open_dialog) { export_ = std::move(open_dialog); }

    std::vector<Action> actions() override;
    bool take(const Event& event) override;
    void advance() override;
    [[nodiscard]] double still_for() const override;
    [[nodiscard]] bool in_gesture() const override { return player_.playing(); }
    void interrupt() override { player_.stop(); }
    void reserve(FreeArea& area) override;
    void draw(const FreeArea& area) override;
    void finish() override;

private:
    std::vector<Action> keyframe_actions();
    void open();
    [[nodiscard]] bool has_keyframes() const { return !workspace_->film().keyframes.empty(); }
    // Undo may have taken the selected one away.
    [[nodiscard]] size_t selected() const;
    void select(size_t index);
    void edit_selected(const std::function<void(Keyframe&)>& change);
    void add_keyframe();
    void update_keyframe();
    void duplicate_keyframe();
    void delete_keyframe();
    void move_keyframe(int places);

    void draw_buttons();
    void draw_track();
    void draw_number(const char* label, NumberField& field, double Keyframe::* member, const char* hint);
    void draw_keyframe_row();

    Workspace* workspace_;
    FrameGuide guide_;
    FilmPlayer player_;
    FilmTrack track_;
    FilmSettings settings_;
    std::vector<Action> keyframe_actions_ = keyframe_actions();
    std::function<void()> export_;
    bool is_open_ = false;
    size_t selected_ = SIZE_MAX;
    FreeArea panel_;
    std::optional<FreeArea> guide_area_;  // as it was last drawn, if it was
    bool guide_is_stale_ = false;
    NumberField seconds_, hold_, turn_;
    size_t fields_for_ = 0;           // the keyframe that they were last drawn for
    bool title_has_changed_ = false;  // since its field took the keyboard
};

}  // namespace hadal
