// Dives towards detail until the user takes over.
#include <GLFW/glfw3.h>

#include <algorithm>

#include "app/features/navigate/autopilot_steering.hpp"
#include "app/features/registry.hpp"
#include "app/ui/overlay.hpp"
#include "render/system/task.hpp"

namespace hadal {
namespace {

// Seconds.
constexpr double probe_period = 0.25;
constexpr double longest_step = 0.2;  // a late frame does not jump

class Autopilot final : public Feature {
public:
    explicit Autopilot(const Context& context) : context_(context) {}

    std::vector<Action> actions() override {
        return {{.menu = Menu::go,
                 .title = "Autopilot",
                 .shortcuts = {{GLFW_KEY_SPACE}},
                 .run = [this] { steering_ ? interrupt() : start(); },
                 .checked = [this] { return steering_.has_value(); },
                 .hint = "Dive towards detail until you take over"},
                {.shortcuts = {{GLFW_KEY_ESCAPE}},
                 .run = [this] { interrupt(); },
                 .enabled = [this] { return steering_.has_value(); }}};
    }

    bool take(const Event& event) override {
        const auto* button = std::get_if<ButtonChanged>(&event.input);
        if (button != nullptr && button->down && context_.workspace.cursor()) interrupt();
        return false;
    }

    void advance() override {
        Workspace& workspace = context_.workspace;
        // Whatever else moves the view has taken over.
        if (workspace.scene().view != view_ || workspace.camera().moving()) interrupt();
        if (!steering_) return;
        const WideDouble before = view_.zoom;
        const double deepest = deepest_zoom_log10(workspace.scene().formula);
        try {
            look(*steering_);
            view_ = steering_->steer(view_, std::min(workspace.now() - time_, longest_step));
            time_ = workspace.now();
            if (log10_of(view_.zoom) <= deepest) workspace.edit([&](Scene& scene) { scene.view = view_; });
        } catch (const std::exception& error) {
            give_up(error.what());
        }
        if (view_.zoom < before && log10_of(view_.zoom) < min_zoom_log10 + 0.01) give_up("there is no detail in sight");
        if (log10_of(view_.zoom) > deepest - 0.01) give_up("this is the deepest zoom");
    }

    [[nodiscard]] double still_for() const override { return steering_ ? 0 : forever; }
    [[nodiscard]] bool in_gesture() const override { return steering_.has_value(); }
    void finish() override { interrupt(); }
    void interrupt() override {
        if (probe_) probe_->stop.request_stop();
        probe_.reset();
        steering_.reset();
    }

    void draw(const FreeArea& area) override {
        if (!steering_ || !context_.workspace.layout().panels) return;
        draw_label({(area.left + area.right) / 2, area.top + px(12)}, {0.5, 0}, "Autopilot: Space stops");
    }

private:
    void start() {
        Workspace& workspace = context_.workspace;
        workspace.services().interrupt();
        workspace.camera().stop();
        view_ = workspace.scene().view;
        time_ = workspace.now();
        steering_.emplace(std::random_device()());
    }

    void give_up(const std::string& reason) {
        interrupt();
        context_.workspace.tell({Tone::note, "The autopilot has stopped: " + reason});
    }

    // Hands a finished probe to the steering, and asks for the next.
    void look(AutopilotSteering& steering) {
        if (probe_ && is_ready(probe_->result)) {
            const std::shared_ptr<JobHandle> done = std::exchange(probe_, nullptr);
            steering.see(done->result.get().view, *counts_);
        }
        if (probe_ || time_ < next_probe_) return;
        next_probe_ = time_ + probe_period;
        Scene scene = context_.workspace.scene();
        // The view's limit and any range spare the probe a survey, and a plain Look spares it extra channels.
        if (scene.iterations.limit == 0) scene.iterations.limit = context_.status.picture.limit;
        scene.look = {};
        scene.look.palette = context_.workspace.scene().look.palette;
        scene.look.range.span = 1;
        counts_ = std::make_shared<std::vector<double>>();
        const auto deliver = [counts = counts_](const Band& band) {
            counts->insert(counts->end(), band.counts.begin(), band.counts.end());
        };
        probe_ = context_.engine.submit({.scene = scene,
                                         .size = AutopilotSteering::probe_size,
                                         .output = Output::counts,
                                         .deliver = deliver,
                                         .samples = 1});
    }

    Context context_;
    std::optional<AutopilotSteering> steering_;
    View view_;  // as the steering left it
    double time_ = 0;
    double next_probe_ = 0;
    std::shared_ptr<JobHandle> probe_;
    std::shared_ptr<std::vector<double>> counts_;  // the engine's until the probe's result is ready
};

}  // namespace

std::unique_ptr<Feature> make_autopilot(const Context& context) { return std::make_unique<Autopilot>(context); }

}  // namespace hadal
