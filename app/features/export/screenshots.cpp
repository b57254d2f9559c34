#include "app/features/export/screenshots.hpp"

#include <fmt/chrono.h>
#include "app/features/report.hpp"
#include "render/io/export.hpp"
#include "render/system/clock.hpp"

namespace hadal {
namespace {

constexpr size_t most_in_progress = 16;  // each holds a whole picture
constexpr int seed_places = 8;

}  // namespace

std::string screenshot_name(const Formula& formula, const std::tm& time) {
    const Step& step = formula.steps.front();
    const Family* family = sole_family(formula.steps);
    std::string name(family != nullptr ? family->name : "hybrid");
    if (family != nullptr && step.power != 2) name += fmt::format("-{}", step.power);
    if (formula.typed) name = "formula";
    if (formula.julia) {
        name += fmt::format("_julia_{}{:+}i", formula.julia->re.rounded(seed_places).to_double(),
                            formula.julia->im.rounded(seed_places).to_double());
    }
    return fmt::format("{}_{:%Y-%m-%d_%H-%M-%S}", name, time);
}

std::vector<Action> Screenshots::actions() {
    return {{.menu = Menu::file,
             .title = "Save a screenshot",
             .shortcuts = {{'S'}},
             .run = [this] { save(); },
             .hint = "The finished picture, without the panels, as a PNG that holds its scene",
             .leads_menu = true}};
}

void Screenshots::save() {
    Workspace& workspace = context_.workspace;
    if (shots_.size() >= most_in_progress) {
        report(workspace,
               {Tone::failure, fmt::format("Not saved: {} screenshots are still being rendered", shots_.size())});
        return;
    }
    const Scene scene = workspace.services().exact_scene();
    const Size size = workspace.size();
    const auto pixels = std::make_shared<std::vector<Pixel>>();
    pixels->reserve(size.area());
    const auto collect = [pixels](const Band& band) {
        pixels->insert(pixels->end(), band.pixels.begin(), band.pixels.end());
    };
    const std::shared_ptr<JobHandle> job = context_.engine.submit({.scene = scene, .size = size, .deliver = collect});
    const std::string name = screenshot_name(scene.formula, local_time());
    const auto write = [job, pixels, folder = context_.folders.pictures, name,
                        size](const std::stop_token&) -> Message {
        try {
            const Scene& finished = job->result.get();  // only now are the pixels there
            return {Tone::success, "Saved " + save_new_png(folder, name, finished, size, *pixels).string()};
        } catch (const Cancelled&) {
            return {Tone::note, "Cancelled the screenshot"};
        } catch (const std::exception& error) {
            return {Tone::failure, fmt::format("Screenshot not saved: {}", error.what())};
        }
    };
    shots_.push_back({job, Task<Message>(write, context_.wake)});
}

void Screenshots::advance() {
    shots_.remove_if([&](Shot& shot) {
        const bool ended = shot.saving.ended();
        if (ended) report(context_.workspace, shot.saving.get());
        return ended;
    });
}

void Screenshots::adjust_status(Status& status) const {
    status.screenshot_progress = shots_.empty() ? std::nullopt : std::optional(shots_.front().job->fraction.load());
}

void Screenshots::cancel_exports() {
    for (const Shot& shot : shots_) shot.job->cancel();
}

void Screenshots::finish() {
    for (Shot& shot : shots_) report(context_.workspace, shot.saving.get());
    shots_.clear();
}

}  // namespace hadal
