// Shows the workspace's film through the live engine, by making each of its moments the scene.
#pragma once

#include "app/features/film/frame_guide.hpp"
#include "app/platform/child_process.hpp"
#include "render/film/surveyed_film.hpp"

namespace hadal {

class FilmPlayer {
public:
    FilmPlayer(const Context& context, FrameGuide& guide)
        : workspace_(&context.workspace), engine_(&context.engine), guide_(&guide) {}
    FilmPlayer(const FilmPlayer&) = delete;
    FilmPlayer(FilmPlayer&&) = delete;
    FilmPlayer& operator=(const FilmPlayer&) = delete;
    FilmPlayer& operator=(FilmPlayer&&) = delete;
    ~FilmPlayer() { drop_survey(); }

    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] bool playing() const { return began_.has_value(); }

    // Both stop the playing. A keyframe is shown as it is stored, without the film's cycling and turning.
    void seek(double time);
    void show_keyframe(size_t index);
    // From the beginning, if it is at the end.
    void play();
    void stop();
    // Once a frame while the timeline is open. It also has the surveys made that the export will make, for its colours.
    void advance();

    // What the guide holds, with its automatic values as they are shown.
    [[nodiscard]] Scene scene_in_guide() const;
    void draw_guide();

private:
    struct RunningSurvey {
        FilmSurvey survey;
        std::shared_ptr<JobHandle> job;
        std::shared_ptr<std::vector<Pixel>> pixels;  // the engine's until the job has ended
    };

    void follow_film();
    void show(const Scene& in_film);
    void show_moment();
    // True if the view and the formula are still those that it last showed.
    [[nodiscard]] bool is_showing() const;
    void advance_surveys();
    void drop_survey();

    Workspace* workspace_;
    Engine* engine_;
    FrameGuide* guide_;
    std::shared_ptr<const Film> adopted_;
    std::optional<SurveyedFilm> film_;  // unless that is empty
    double time_ = 0;
    std::optional<double> began_;  // while playing: the workspace's time at the film's 0
    std::unique_ptr<ChildProcess> audio_;

    std::optional<Scene> shown_;  // as the film has it
    std::optional<WeightedScene> faded_;
    bool awaits_surveys_ = false;  // what it shows lacks some

    std::optional<RunningSurvey> running_;
    double surveyed_until_ = 0;  // from the time on
    bool survey_failed_ = false;
};

}  // namespace hadal
