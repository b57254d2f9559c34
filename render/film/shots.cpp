#include "render/film/shots.hpp"

namespace hadal {
namespace {

// Pictures with the same one can share a map.
struct MapUse {
    std::optional<size_t> pole;
    size_t look = 0;  // the keyframe whose Look it has, or can blend with
    bool operator==(const MapUse&) const = default;
};

MapUse map_use_at(const FilmPath& path, FilmPlace place) {
    const auto [index, share] = place;
    const Leg& leg = path.legs()[index];
    const double fade = leg.fade_at(share);
    const double change = leg.change_at(share);
    const bool is_inward = share >= 1 || !leg.travels() || std::lerp(leg.path().first(), leg.path().last(), share) >= 0;
    const size_t pole = is_inward ? index : path.start_of(index);
    const Scene& key = path.film().keyframes[pole].scene;
    const bool has_its_formula = (!leg.morphs() && !leg.fades_formula()) || change == (is_inward ? 1 : 0);
    if ((fade > 0 && fade < 1) || !has_its_formula || reads_view(key.formula)) return {};
    if (length(position_of(leg.view_at(share), {1, 1}, key.view.center) - Vec2{0.5, 0.5}) > most_off_pole) return {};
    if (!leg.fades()) return {pole, pole};
    return {pole, fade == 0 ? path.start_of(index) : index};
}

// A map costs about as much as four stills to begin, and one more for each octave.
bool pays(const FilmPath& path, const Shot& shot, const std::function<double(int64_t)>& time_of) {
    const auto zoom_at = [&](int64_t picture) {
        const auto [leg, share] = path.place_at(time_of(picture));
        return log2_of(path.legs()[leg].view_at(share).zoom);
    };
    const double first = zoom_at(shot.first);
    const double last = zoom_at(shot.end - 1);
    const double deepest = std::max({first, last, zoom_at((shot.first + shot.end) / 2)});
    return static_cast<double>(shot.end - shot.first) > 4 + (deepest - first) + (deepest - last);
}

}  // namespace

bool reads_view(const Formula& formula) {
    return formula.typed && (formula.typed->reads_screen() || formula.typed->reads_limit());
}

std::vector<Shot> shots_of(const FilmPath& path, int64_t count, const std::function<double(int64_t)>& time_of) {
    constexpr int64_t probes_a_leg = 32;
    const auto use_at = [&](int64_t picture) { return map_use_at(path, path.place_at(time_of(picture))); };
    const auto leg_at = [&](int64_t picture) { return path.place_at(time_of(picture)).leg; };
    // The first picture from `low` on for which `is_same` fails, if it then fails up to `high`.
    const auto end_of = [](int64_t low, int64_t high, const auto& is_same) {
        while (low < high) {
            const int64_t middle = (low + high) / 2;
            is_same(middle) ? low = middle + 1 : high = middle;
        }
        return low;
    };

    std::vector<Shot> shots;
    std::optional<MapUse> last_use;
    for (int64_t first = 0; first < count;) {
        // A loop's last leg is also that of its first hold.
        const size_t leg = leg_at(first);
        const int64_t leg_end =
            end_of(first, first == 0 ? count / 2 + 1 : count, [&](int64_t at) { return leg_at(at) == leg; });
        for (const int64_t stride = (leg_end - first) / probes_a_leg + 1; first < leg_end;) {
            const MapUse use = use_at(first);
            const int64_t probe = std::min(first + stride, leg_end);
            const int64_t end =
                use_at(probe - 1) == use ? probe : end_of(first, probe, [&](int64_t at) { return use_at(at) == use; });
            if (use != last_use) shots.push_back({first, end, use.pole});
            first = shots.back().end = end;
            last_use = use;
        }
    }

    std::vector<Shot> merged;
    for (Shot shot : shots) {
        if (shot.pole && !pays(path, shot, time_of)) shot.pole.reset();
        if (merged.empty() || shot.pole || merged.back().pole) merged.push_back(shot);
        merged.back().end = shot.end;
    }
    return merged;
}

}  // namespace hadal
