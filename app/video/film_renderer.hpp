// Has the engine render a film's pictures, as a Shutter counts them: from exponential maps where it can, and else as
// stills. Its thread waits for each.
//
// Every job gets reference orbits that depend only on its place in the film. So a picture is the same whichever others
// are rendered, here or in another shard.
#pragma once

#include "app/video/light_sum.hpp"
#include "app/video/video.hpp"
#include "render/film/shots.hpp"
#include "render/film/surveyed_film.hpp"
#include "render/jobs/engine.hpp"

namespace hadal {

class FilmRenderer {
public:
    using Deliver = std::function<void(Frame)>;

    // `orbit_steps` is kept as in JobHandle, and outlives this. All its members throw Cancelled, or what ends a job.
    FilmRenderer(Engine& engine, const Video& video, std::atomic<double>& orbit_steps, std::stop_token stop);

    [[nodiscard]] const Shutter& shutter() const { return shutter_; }
    // Those from `first` to before `end`, in order.
    void render(int64_t first, int64_t end, const Deliver& deliver);

private:
    std::vector<WeightedScene> scenes_at(double time);
    const ReferenceCache& references_of(size_t key);
    std::shared_ptr<ReferenceCache> references_for(FilmPlace place);
    Frame rendered(const Scene& scene, Size size, int samples, std::shared_ptr<ReferenceCache> references);
    Frame still_of(int64_t picture);
    // Returns how far it came.
    int64_t render_from_map(const Shot& shot, int64_t first, int64_t end, const Deliver& deliver);
    int64_t lower_samples_after(JobHandle& failed, int64_t picture);
    [[nodiscard]] double still_weight(const Shot& shot, int64_t picture) const;
    Scene await(JobHandle& handle);

    Engine* engine_;
    std::atomic<double>* orbit_steps_;
    std::stop_token stop_;
    SurveyedFilm film_;
    Shutter shutter_;
    SampleCounts samples_;
    bool may_lower_samples_;
    std::vector<Shot> shots_;
    LightSum mixer_;

    std::map<size_t, ReferenceCache> key_references_;  // of the last few keyframes that were asked for
    std::optional<size_t> map_pole_;
    std::shared_ptr<ReferenceCache> map_references_;  // for that pole
    Frame last_still_;
};

}  // namespace hadal
