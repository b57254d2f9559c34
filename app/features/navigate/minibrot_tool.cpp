// Finds a minibrot in the background, shows it on a card, and flies there.
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "app/features/registry.hpp"
#include "app/features/report.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/overlay.hpp"
#include "app/ui/wording.hpp"
#include "render/deep/minibrot_finder.hpp"
#include "render/system/latest_task.hpp"

namespace hadal {
namespace {

constexpr double cursor_doublings = 4;   // the search round the cursor covers this much less than the view
constexpr uint64_t least_periods = 100;  // that a limit must allow, for a minibrot to have its shape

// A place on the way to a minibrot.
struct Waypoint {
    const char* label;
    double share;
    std::string_view hint;
};

constexpr Waypoint half_way{"Half way", 0.5,
                            "Stop at half of the depth from where the shapes round it begin to repeat"};
constexpr Waypoint most_of_way{"3/4 way", 0.75,
                               "Stop at 3/4 of the depth from where the shapes round it begin to repeat"};
constexpr Waypoint all_the_way{"Fly there", 1, "Fly to the minibrot"};

// Its first and last digits.
std::string shortened(const Decimal& value) {
    const std::string digits = value.to_string();
    return digits.size() <= 28 ? digits
                               : fmt::format("{}...{}", digits.substr(0, 20), digits.substr(digits.size() - 6));
}

void draw_row(std::string_view label, std::string_view value) {
    text(label, ink::quiet);
    ImGui::SameLine(px(62));
    text(value);
}

class MinibrotTool final : public Feature {
public:
    explicit MinibrotTool(const Context& context) : workspace_(context.workspace), search_(context.wake) {}

    std::vector<Action> actions() override {
        return {
            {.menu = Menu::go,
             .title = "Find a minibrot",
             .shortcuts = {{'M'}},
             .run = [this] { start_or_cancel(all_the_way); },
             .hint = "Fly to the simplest copy of the whole set near the middle of the view",
             .starts_group = true},
            {.menu = Menu::go,
             .title = "Half way to a minibrot",
             .shortcuts = {{'M', true}},
             .run = [this] { start_or_cancel(half_way); },
             .hint = "Find a minibrot, and stop at half of the depth from where the shapes round it begin to repeat"},
            {.title = "Find a minibrot at the cursor",
             .shortcuts = {{'M', false, true}},
             .run = [this] { start(view_at_cursor(), all_the_way); }},
            {.shortcuts = {{GLFW_KEY_ESCAPE}},
             .run = [this] { cancel(); },
             .enabled = [this] { return search_.busy() || found_; }}};
    }

    void advance() override {
        if (workspace_.scene().formula != formula_) interrupt();
        try {
            if (std::optional<FoundMinibrot> found = search_.take()) arrive(*found);
        } catch (const std::exception& error) {
            workspace_.tell({Tone::failure, error.what()});
        }
    }

    [[nodiscard]] double still_for() const override { return search_.busy() ? progress_period : forever; }
    void interrupt() override {
        search_.cancel();
        found_.reset();
    }
    void finish() override { interrupt(); }

    void draw(const FreeArea& area) override {
        if (!search_.busy() && !(found_ && workspace_.layout().panels)) return;
        draw_card(area, workspace_.layout(), [this] { draw_contents(); });
    }

private:
    [[nodiscard]] View view_at_cursor() const {
        const Size size = workspace_.size();
        const Vec2 middle = extent_of(size) * 0.5;
        const View centred = panned(workspace_.scene().view, size, middle - workspace_.cursor().value_or(middle));
        return zoomed(centred, size, middle, cursor_doublings);
    }

    void start_or_cancel(const Waypoint& stop) { search_.busy() ? cancel() : start(workspace_.unframed_view(), stop); }

    void start(const View& around, const Waypoint& stop_at) {
        require_minibrots(workspace_.scene().formula);
        workspace_.services().interrupt();
        workspace_.camera().stop();
        share_ = stop_at.share;
        start_ = workspace_.scene().view;
        formula_ = workspace_.scene().formula;
        control_ = std::make_shared<BuildControl>();
        search_.start([around, formula = formula_, control = control_](const std::stop_token& stop) {
            control->stop = stop;
            return find_minibrot(around, formula, *control);
        });
    }

    void cancel() {
        if (search_.busy()) log_line("Minibrot search cancelled");
        interrupt();
    }

    void arrive(const FoundMinibrot& found) {
        found_ = found;
        log_line(fmt::format("Minibrot of period {} and size {}", found.period, size_text(found)));
        // A user who has moved on meanwhile is not pulled away.
        if (workspace_.scene().view == start_) workspace_.attempt([&] { fly(found); });
    }

    void fly(const FoundMinibrot& found, bool upright = false) {
        Scene target = workspace_.scene();
        target.view = view_of(found, target.view, {share_, upright});
        validate(target);
        if (!target.iterations.automatic && target.iterations.limit < least_periods * found.period) {
            workspace_.edit([](Scene& scene) { scene.iterations = {}; });
            workspace_.tell({Tone::note, "The iteration limit was too low for this minibrot, and is now automatic"});
        }
        workspace_.camera().fly(workspace_.scene().view, workspace_.around_frame(target.view), workspace_.now());
        workspace_.depart();
    }

    void draw_contents() {
        const std::string title =
            found_ ? fmt::format("{} of period {}", found_->bulb ? "Bulb" : "Minibrot", found_->period)
                   : fmt::format("Finding a minibrot: {} steps", with_prefix(static_cast<double>(control_->steps)));
        if (closable_heading(title)) cancel();
        found_ ? draw_found(*found_) : draw_stops();
    }

    // While the search runs, these choose where its flight will end.
    void draw_stops() {
        const float width = share_of_row(3);
        for (const Waypoint& stop : {half_way, most_of_way, all_the_way}) {
            if (stop.share != half_way.share) ImGui::SameLine();
            if (choice(stop.label, stop.share == share_, width)) {
                share_ = stop.share;
                if (found_) workspace_.attempt([&] { fly(*found_); });
            }
            tooltip(stop.hint);
        }
    }

    void draw_found(const FoundMinibrot& found) {
        draw_row("Real", shortened(found.nucleus.re));
        draw_row("Imag.", shortened(found.nucleus.im));
        draw_row("Size", power_of_ten(found.size));
        draw_stops();
        const float width = share_of_row(2);
        if (choice("Upright", false, width)) workspace_.attempt([&] { fly(found, true); });
        tooltip("Turn the view so that the minibrot lies as the whole set does");
        ImGui::SameLine();
        if (choice("Copy", false, width)) {
            const Point& nucleus = found.nucleus;
            ImGui::SetClipboardText(fmt::format("{} {}", nucleus.re.to_string(), nucleus.im.to_string()).c_str());
        }
        tooltip("Copy the nucleus, with every digit");
    }

    Workspace& workspace_;
    LatestTask<FoundMinibrot> search_;
    std::shared_ptr<BuildControl> control_;  // the last search's
    View start_;
    double share_ = 1;  // of the stop that is chosen
    Formula formula_;
    std::optional<FoundMinibrot> found_;
};

}  // namespace

std::unique_ptr<Feature> make_minibrot_tool(const Context& context) { return std::make_unique<MinibrotTool>(context); }

}  // namespace hadal
