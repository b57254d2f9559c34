// Each of these runs one kind of benchmark, prints its figures as they come, and returns them as JSON.
#pragma once

#include <functional>

#include "app/backend_choice.hpp"
#include "app/bench/dive.hpp"
#include "app/bench/scenes.hpp"

namespace hadal {

using Print = std::function<void(std::string_view)>;

std::string report_renders(const std::vector<BenchScene>& scenes, Size size, EngineOptions engine, const Print& print);
std::string report_latency(const BenchScene& scene, Size size, EngineOptions engine, const Print& print);
std::string report_preview(const std::filesystem::path& film, Size size, EngineOptions engine, const Print& print);
std::string report_dive(const BenchScene& scene, const DiveSpan& span, Size size, EngineOptions engine,
                        const Print& print);

}  // namespace hadal
