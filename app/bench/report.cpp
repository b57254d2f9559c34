#include "app/bench/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/bench/frame_bench.hpp"
#include "app/bench/limit_cost.hpp"
#include "app/bench/timing.hpp"
#include "app/ui/wording.hpp"

namespace hadal {
namespace {

using Json = nlohmann::ordered_json;

constexpr double frame_budget_ms = 16.7;

Json frame_figures(const std::string& name, const FrameBench& bench, const Print& print) {
    if (bench.frames.empty()) throw std::runtime_error("the window was closed before a frame was timed");
    std::vector<double> drawn;
    std::vector<double> swapped;
    std::vector<double> resolutions;
    double sharp = 0;
    double timely = 0;
    for (const FrameReport& frame : bench.frames) {
        drawn.push_back(frame.drawn_ms);
        swapped.push_back(frame.swapped_ms);
        resolutions.push_back(frame.resolution);
        sharp += frame.sharp_field_age.value_or(2) <= 1 ? 1 : 0;
        timely += frame.swapped_ms <= frame_budget_ms ? 1 : 0;
    }
    sharp /= static_cast<double>(bench.frames.size());
    timely /= static_cast<double>(bench.frames.size());
    print(fmt::format("{}: {} frames on {}, {}\n", name, bench.frames.size(), bench.device, bench.route));
    Json figures{{"name", name}, {"frames", bench.frames.size()}, {"timely_share", timely}, {"sharp_share", sharp}};
    for (const auto& [key, times] : {std::pair("drawn", &drawn), std::pair("swapped", &swapped)}) {
        const double median = percentile(*times, 0.5);
        const double p99 = percentile(*times, 0.99);
        print(fmt::format("  input to {:8} median {:6.2f} ms, 99th percentile {:6.2f} ms\n", key, median, p99));
        figures[fmt::format("{}_median_ms", key)] = median;
        figures[fmt::format("{}_p99_ms", key)] = p99;
    }
    print(fmt::format("  within {} ms, swap included: {:.1f}% of frames\n", frame_budget_ms, 100 * timely));
    print(fmt::format("  from a complete full-resolution Field at most one doubling old: {:.1f}% of frames\n",
                      100 * sharp));
    const double resolution = percentile(resolutions, 0.5);
    print(fmt::format("  median resolution of the newest Field: {:.0f}% of the window's width\n", 100 * resolution));
    figures["median_resolution"] = resolution;
    return figures;
}

Json view_figures(const View& view) {
    return {{"re", view.center.re.to_string()},
            {"im", view.center.im.to_string()},
            {"zoom", Decimal::shortest(view.zoom).to_scientific()}};
}

void add_pace(const DiveBench& dive, Json& figures, const Print& print) {
    const auto intervals = static_cast<double>(dive.timing.frames.size() - 1);
    const double rate = intervals == 0 ? 0 : intervals / dive.seconds;
    print(fmt::format("  {}x{}, zoom {} to {} in {:.2f} s: {:.1f} frames a second, paced to at most {}\n",
                      dive.size.width, dive.size.height, editable(dive.first_view.zoom, 3),
                      editable(dive.last_view.zoom, 3), dive.seconds, rate, Dive::frames_per_second));
    figures["seconds"] = dive.seconds;
    figures["frames_per_second"] = rate;
    figures["most_frames_per_second"] = Dive::frames_per_second;
    figures["first_view"] = view_figures(dive.first_view);
    figures["last_view"] = view_figures(dive.last_view);
}

void add_limit_cost(Scene scene, const DiveBench& dive, EngineOptions engine, Json& figures, const Print& print) {
    scene.view = dive.last_view;
    const OpenBackend opened = open_backend(engine);
    const LimitCost cost = limit_cost(*opened.backend, engine.precision, scene, dive.size, dive.limit);
    print(fmt::format("  the automatic limit of {} cost the last frame {:.3f}% of the {} pixels that escape under {}\n",
                      dive.limit, 100 * cost.share(), cost.escaping, scene.iterations.limit));
    figures["escaping_pixels"] = cost.escaping;
    figures["lost_share"] = cost.share();
}

}  // namespace

std::string report_renders(const std::vector<BenchScene>& scenes, Size size, EngineOptions engine, const Print& print) {
    const OpenBackend opened = open_backend(engine);
    opened.backend->await_compiling();
    print(fmt::format("{}, {}x{}\n{:18}{:>11}{:>11}{:>13}{:>11}{:>13}{:>8}\n", opened.backend->name(), size.width,
                      size.height, "scene", "cold ms", "warm ms", "finished ms", "slice ms", "baseline ms", "ratio"));
    Json rows = Json::array();
    for (const auto& [name, scene] : scenes) {
        const Timing timing = time_scene(*opened.backend, engine.precision, scene, size);
        Json row{{"name", name},
                 {"cold_ms", timing.cold_ms},
                 {"warm_ms", timing.warm_ms},
                 {"finished_ms", timing.finished_ms},
                 {"longest_slice_ms", timing.longest_slice_ms}};
        std::string line = fmt::format("{:18}{:11.3f}{:11.3f}{:13.1f}{:11.2f}", name, timing.cold_ms, timing.warm_ms,
                                       timing.finished_ms, timing.longest_slice_ms);
        if (const auto baseline = timing.baseline_ms) {
            row["baseline_ms"] = *baseline;
            line += fmt::format("{:13.3f}{:8.2f}", *baseline, *baseline / timing.warm_ms);
        }
        print(line + '\n');
        rows.push_back(row);
    }
    return rows.dump(1) + '\n';
}

std::string report_latency(const BenchScene& scene, Size size, EngineOptions engine, const Print& print) {
    return frame_figures(scene.name, bench_latency(scene.scene, size, engine), print).dump(1) + '\n';
}

std::string report_dive(const BenchScene& scene, const DiveSpan& span, Size size, EngineOptions engine,
                        const Print& print) {
    const DiveBench dive = bench_dive(scene.scene, span, size, engine);
    Json figures = frame_figures(scene.name, dive.timing, print);
    add_pace(dive, figures, print);
    figures["automatic_limit"] = dive.limit;
    if (scene.scene.iterations.limit != 0) add_limit_cost(scene.scene, dive, engine, figures, print);
    return figures.dump(1) + '\n';
}

std::string report_preview(const std::filesystem::path& film, Size size, EngineOptions engine, const Print& print) {
    const PreviewBench preview = bench_preview(film, size, engine);
    Json figures = frame_figures(film.stem().string(), preview.timing, print);
    const double rate = static_cast<double>(preview.timing.frames.size()) / preview.seconds;
    print(fmt::format("  {:.1f} frames a second, paced to at most {}\n", rate, Dive::frames_per_second));
    figures["seconds"] = preview.seconds;
    figures["frames_per_second"] = rate;
    return figures.dump(1) + '\n';
}

}  // namespace hadal
