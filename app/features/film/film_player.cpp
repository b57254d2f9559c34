#include "app/features/film/film_player.hpp"

#include "app/video/audio.hpp"
#include "render/system/task.hpp"

namespace hadal {

void FilmPlayer::follow_film() {
    if (adopted_ == workspace_->shared_film()) return;
    adopted_ = workspace_->shared_film();
    drop_survey();
    survey_failed_ = false;
    if (adopted_->keyframes.empty()) {
        film_.reset();
        stop();
    } else if (film_) {
        film_->adopt(*adopted_);
    } else {
        film_.emplace(*adopted_);
    }
    surveyed_until_ = time_ = std::min(time_, duration(*adopted_));
}

void FilmPlayer::show(const Scene& in_film) {
    Scene scene = in_film;
    scene.view = workspace_->around_frame(scene.view);
    shown_.reset();
    workspace_->camera().stop();
    workspace_->show(std::move(scene));
    shown_ = in_film;
}

void FilmPlayer::show_moment() {
    if (!film_) return;
    auto [scenes, missing] = film_->at(time_);
    std::ranges::sort(scenes, std::greater(), &WeightedScene::weight);
    faded_ = scenes.size() > 1 ? std::optional(scenes[1]) : std::nullopt;
    awaits_surveys_ = missing.has_value();
    show(scenes[0].scene);
}

// Fitting the guide anew rounds the zoom.
bool FilmPlayer::is_showing() const {
    if (!shown_ || shown_->formula != workspace_->scene().formula) return false;
    View view = workspace_->view_in_frame();
    const bool has_its_zoom = std::abs(log2_of(view.zoom / shown_->view.zoom)) < 1e-9;
    view.zoom = shown_->view.zoom;
    return has_its_zoom && view == shown_->view;
}

void FilmPlayer::seek(double time) {
    follow_film();
    stop();
    surveyed_until_ = time_ = std::clamp(time, 0.0, duration(*adopted_));
    show_moment();
}

void FilmPlayer::show_keyframe(size_t index) {
    follow_film();
    stop();
    surveyed_until_ = time_ = arrivals(*adopted_).at(index);
    faded_.reset();
    awaits_surveys_ = false;
    show(adopted_->keyframes[index].scene);
    workspace_->depart();  // one without a colour range then gets its own, as it does in the export
}

void FilmPlayer::play() {
    const Film& film = workspace_->film();
    if (duration(film) == 0) throw InputError("there is nothing to play yet: move on, and add another keyframe with K");
    workspace_->services().interrupt();
    seek(time_ >= duration(film) - 1e-6 ? 0 : time_);
    began_ = workspace_->now() - time_;
    if (!film.audio.empty()) audio_ = play_audio(film, time_);
}

void FilmPlayer::stop() {
    began_.reset();
    audio_.reset();
}

void FilmPlayer::advance() {
    follow_film();
    if (!is_showing()) stop();  // the user has taken over
    advance_surveys();
    if (!began_) return;
    const double length = duration(*adopted_);
    time_ = std::min(workspace_->now() - *began_, length);
    if (time_ == length && adopted_->loop && length > 0) return play();
    if (time_ == length) stop();
    show_moment();
}

void FilmPlayer::drop_survey() {
    if (running_) running_->job->cancel();
    running_.reset();
}

// One at a time, and some seconds ahead.
void FilmPlayer::advance_surveys() {
    constexpr double ahead = 5;
    constexpr double step = 0.05;
    constexpr int survey_priority = 2;
    if (!film_ || survey_failed_ || (running_ && !is_ready(running_->job->result))) return;
    if (const std::optional<RunningSurvey> done = std::exchange(running_, std::nullopt)) {
        try {
            film_->store(done->survey, done->job->result.get(), *done->pixels);
        } catch (const std::runtime_error&) {
            survey_failed_ = true;  // the view meets the same fault, and tells
            return;
        }
        if (awaits_surveys_ && !began_ && is_showing() && !film_->at(time_).missing) show_moment();
    }
    const double last = std::min(time_ + ahead, duration(*adopted_));
    for (surveyed_until_ = std::max(surveyed_until_, time_); surveyed_until_ < last + step; surveyed_until_ += step) {
        const std::optional<FilmSurvey> survey = film_->at(std::min(surveyed_until_, last)).missing;
        if (!survey) continue;
        const auto pixels = std::make_shared<std::vector<Pixel>>();
        const auto keep = [pixels](const Band& band) { pixels->assign(band.pixels.begin(), band.pixels.end()); };
        const Output output = SurveyedFilm::needs_pixels(*survey) ? Output::pixels : Output::nothing;
        running_ = {
            *survey,
            engine_->submit({film_->scene_of(*survey), film_->size_of(*survey), output, survey_priority, keep, 1}),
            pixels};
        return;
    }
}

Scene FilmPlayer::scene_in_guide() const {
    Scene scene = workspace_->services().exact_scene();
    if (shown_ && is_showing()) scene.view = shown_->view;
    return scene;
}

void FilmPlayer::draw_guide() {
    const bool showing = is_showing();
    std::vector<Caption> captions = captions_at(workspace_->film(), time_, workspace_->view_in_frame());
    if (!showing) std::erase_if(captions, [](const Caption& caption) { return caption.kind == Caption::Kind::title; });
    guide_->draw(captions, showing && faded_ ? &*faded_ : nullptr);
}

}  // namespace hadal
