#include "render/film/surveyed_film.hpp"

#include <numbers>
#include <numeric>

#include "render/film/blending.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

using SurveyKind = FilmSurvey::Kind;

// The mean difference between neighbours. It is capped, so that noise counts for no more than clear shapes do.
double richness_of(std::span<const Pixel> pixels, Size size) {
    static constexpr int cap = 96;
    const auto apart = [](Pixel a, Pixel b) {
        return std::min(std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue), cap);
    };
    double sum = 0;
    for (size_t i = size.width; i < pixels.size(); ++i)
        sum += apart(pixels[i], pixels[i - 1]) + apart(pixels[i], pixels[i - size.width]);
    return 1 + sum / static_cast<double>(pixels.size());
}

std::vector<double> dwell_for(const std::vector<double>& richness) {
    const double mean = std::reduce(richness.begin(), richness.end()) / static_cast<double>(richness.size());
    std::vector<double> dwell;
    for (size_t i = 0; i < richness.size(); ++i) {
        const double near =
            richness[std::max<size_t>(i, 1) - 1] + 2 * richness[i] + richness[std::min(i + 1, richness.size() - 1)];
        dwell.push_back(std::clamp(near / 4 / mean, 0.3, 2.5));
    }
    return dwell;
}

// True if only the seed or the parameters move.
bool stays_in_place(const FilmPath& path) {
    const auto leaves = [](const Leg& leg) { return leg.travels() || leg.fades_formula(); };
    return std::ranges::none_of(path.legs(), leaves) && std::ranges::any_of(path.legs(), &Leg::morphs);
}

}  // namespace

// Works out one take's values, and notes the first survey that it lacks for them.
class SurveyedFilm::Blender {
public:
    Blender(const SurveyedFilm& film, size_t leg, Take take)
        : film_(film),
          index_(leg),
          leg_(film.path_.legs()[leg]),
          take_(leg_.fades_formula() ? take : Take::earlier),
          first_key_(leg_.fades_formula() && take == Take::later ? leg : film.path_.start_of(leg)),
          last_key_(leg_.fades_formula() && take == Take::earlier ? film.path_.start_of(leg) : leg),
          last_(film.last_station(SurveyKind::values, leg)) {}

    void fill(Scene& scene, double share) {
        const Result values = values_at(share);
        if (missing) return forget_automatic(scene);
        scene.iterations.limit = values.limit;
        const bool is_automatic = scene.look.range.automatic;
        scene.look.range = values.range;
        scene.look.range.automatic = is_automatic;
    }

    std::optional<FilmSurvey> missing;

private:
    [[nodiscard]] const Scene& key_scene(size_t key) const { return film_.path_.film().keyframes[key].scene; }

    Result result_of(const FilmSurvey& survey) {
        if (const auto found = film_.results_.find(survey); found != film_.results_.end()) return found->second;
        if (!missing) missing = survey;
        return {1, {true, 0, 1}};
    }

    // A film that stays in place has one limit and one range, so that nothing flickers.
    Result common_values() {
        std::vector<CountRange> ranges;
        uint64_t limit = 0;
        for (size_t leg = 0; leg < film_.path_.legs().size(); ++leg) {
            for (int station = 1; station <= film_.last_station(SurveyKind::values, leg); ++station) {
                const Result result = result_of({SurveyKind::values, leg, Take::earlier, station});
                limit = std::max(limit, result.limit);
                ranges.push_back(result.range);
            }
        }
        std::ranges::stable_sort(ranges, {}, &CountRange::span);
        return {limit, ranges[ranges.size() / 2]};
    }

    Result at_key(size_t key) {
        const Scene& scene = key_scene(key);
        Result own{scene.iterations.limit, scene.look.range};
        const bool is_common = stays_in_place(film_.path_);
        if (own.range.span != 0 && own.limit != 0 && !(is_common && scene.iterations.automatic)) return own;
        const Result found = is_common ? common_values() : result_of({SurveyKind::keyframe, key});
        if (scene.iterations.automatic) own.limit = std::max(own.limit, found.limit);
        if (own.range.span == 0) own.range = found.range;
        return own;
    }

    Result at_station(int station) {
        if (station == 0 && (take_ == Take::earlier)) return at_key(first_key_);
        if (station == last_ && (take_ == Take::later || !leg_.fades_formula())) return at_key(last_key_);
        return result_of({SurveyKind::values, index_, take_, station});
    }

    // A station takes its neighbours' limits where they are higher, so that no blend falls short of what a frame needs.
    Result raised(int station) {
        Result result = at_station(station);
        if (station != 0 && station != last_)
            result.limit = std::max({result.limit, at_station(station - 1).limit, at_station(station + 1).limit});
        return result;
    }

    static Result between(const Result& from, const Result& to, double share) {
        const double limit = scene_number("iterations.limit")
                                 .between(static_cast<double>(from.limit), static_cast<double>(to.limit), share);
        const auto [least, most] = std::minmax(from.limit, to.limit);
        return {std::clamp(static_cast<uint64_t>(limit), least, most), blended(from.range, to.range, share)};
    }

    // A quadratic B-spline, by de Boor's algorithm, so the values have no kinks and never overshoot. It runs straight
    // into the first and the last station.
    Result along_stations(double share) {
        const auto station = static_cast<int>(std::round(share * last_));
        const double past = share * last_ - station;
        const Result own = raised(station);
        const auto before = [&](double way) { return between(raised(station - 1), own, way); };
        const auto after = [&](double way) { return between(own, raised(station + 1), way); };
        if (station == 0 || station == last_) return station == 0 ? after(past) : before(1 + past);
        return between(before(0.75 + past / 2), after(0.25 + past / 2), 0.5 + past);
    }

    Result values_at(double share) {
        if (share >= 1) return at_key(last_key_);
        const Result first = at_key(first_key_);
        const Result last = at_key(last_key_);
        Result values = between(first, last, share);
        const Scene& from = key_scene(first_key_);
        const Scene& to = key_scene(last_key_);
        const bool finds_limit = from.iterations.automatic || to.iterations.automatic;
        const bool finds_range = from.look.range.automatic || to.look.range.automatic;
        if (leg_.travels()) {
            values.limit = finds_limit ? along_stations(share).limit : std::max(first.limit, last.limit);
            if (finds_range) values.range = along_stations(share).range;
        } else if (finds_limit && leg_.morphs()) {
            for (int station = 0; station <= last_; ++station)
                values.limit = std::max(values.limit, at_station(station).limit);
        }
        return values;
    }

    const SurveyedFilm& film_;
    size_t index_;
    const Leg& leg_;
    Take take_;
    // Whose values it has at the ends. Each take of a formula that fades has only its own keyframe's.
    size_t first_key_;
    size_t last_key_;
    int last_;  // station
};

void SurveyedFilm::adopt(Film film) {
    const auto same_way = [](const Keyframe& a, const Keyframe& b) {
        return a.scene == b.scene && a.turn == b.turn && a.circle == b.circle && a.easing == b.easing &&
               (a.hold > 0) == (b.hold > 0);
    };
    const Film& old = path_.film();
    if (film.loop != old.loop || film.size != old.size || !std::ranges::equal(film.keyframes, old.keyframes, same_way))
        results_.clear();
    has_pace_ = !film.adaptive_pace;
    path_ = FilmPath(std::move(film));
    settle_pace();
}

int SurveyedFilm::last_station(SurveyKind kind, size_t leg) const {
    constexpr int most_for_pace = 64;
    constexpr int least_for_morph = 16;  // in the whole film, if it stays in place
    const Leg& own = path_.legs()[leg];
    const auto octaves = static_cast<int>(std::ceil(own.path().length() / std::numbers::ln2));
    if (kind == SurveyKind::richness) return std::clamp(octaves, 1, most_for_pace);
    const int shares = static_cast<int>(std::min<size_t>(path_.legs().size(), 4));
    return std::max({octaves, own.morphs() ? least_for_morph / shares : 1});
}

std::optional<FilmSurvey> SurveyedFilm::missing_richness() const {
    for (size_t leg = 0; leg < path_.legs().size(); ++leg) {
        for (int station = 1; station < last_station(SurveyKind::richness, leg); ++station) {
            const FilmSurvey survey{SurveyKind::richness, leg, Take::earlier, station};
            if (!results_.contains(survey)) return survey;
        }
    }
    return std::nullopt;
}

void SurveyedFilm::settle_pace() {
    if (has_pace_ || missing_richness()) return;
    std::vector<std::vector<double>> dwells;
    for (size_t leg = 0; leg < path_.legs().size(); ++leg) {
        std::vector<double> richness;
        for (int station = 1; station < last_station(SurveyKind::richness, leg); ++station)
            richness.push_back(results_.at({SurveyKind::richness, leg, Take::earlier, station}).richness);
        dwells.push_back(dwell_for(richness));
    }
    path_ = FilmPath(path_.film(), dwells);
    has_pace_ = true;
}

SurveyedFilm::Moment SurveyedFilm::at(double time) const {
    Moment moment{path_.scenes_at(time), has_pace_ ? std::nullopt : missing_richness()};
    const auto [leg, share] = path_.place_at(time);
    for (WeightedScene& each : moment.scenes) {
        Blender blender(*this, leg, each.take);
        blender.fill(each.scene, share);
        if (!moment.missing) moment.missing = blender.missing;
    }
    return moment;
}

Scene SurveyedFilm::scene_of(const FilmSurvey& survey) const {
    const Leg& leg = path_.legs()[survey.leg];
    if (survey.kind == SurveyKind::keyframe) return leg.to().scene;
    const double share = static_cast<double>(survey.station) / last_station(survey.kind, survey.leg);
    const bool is_later = survey.kind == SurveyKind::richness && leg.fades_formula() && leg.fade_at(share) > 0.5;
    Scene scene = leg.scene_at(share, is_later ? Take::later : survey.take);
    const Iterations& first = leg.from().scene.iterations;
    const Iterations& last = leg.to().scene.iterations;
    scene.iterations =
        first.automatic || last.automatic ? Iterations{} : Iterations{false, std::max(first.limit, last.limit)};
    scene.look.range = {};
    return scene;
}

// A small picture of the film's shape. A keyframe gets the values that a still of it would.
Size SurveyedFilm::size_of(const FilmSurvey& survey) const {
    constexpr double samples = 96 * 54;
    const Size frame = path_.film().size;
    if (survey.kind == SurveyKind::keyframe) return frame;
    const double scale = std::min(std::sqrt(samples / static_cast<double>(frame.area())), 1.0);
    const auto side = [&](int full) { return std::max(static_cast<int>(std::round(full * scale)), 1); };
    return {side(frame.width), side(frame.height)};
}

void SurveyedFilm::store(const FilmSurvey& survey, const Scene& filled, std::span<const Pixel> pixels) {
    results_[survey] = {filled.iterations.limit, filled.look.range,
                        needs_pixels(survey) ? richness_of(pixels, size_of(survey)) : 0};
    settle_pace();
}

}  // namespace hadal
