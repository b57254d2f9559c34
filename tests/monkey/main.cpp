// Sends the real explorer random input, and drops the files of the working folder on it. Several times on the way it
// calms the explorer down, checks its picture against a fresh render, and prints a line of JSON about its memory.
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <unistd.h>

#include <ctime>
#include <set>

#include "app/cli/common_options.hpp"
#include "app/window/application.hpp"
#include "render/io/colouring/colouring_library.hpp"
#include "render/io/export.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/film/simple_films.hpp"
#include "render/io/scene/gallery.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/text.hpp"
#include "render/jobs/runner.hpp"
#include "tests/monkey/memory_log.hpp"
#include "tests/monkey/random_input.hpp"

// Present only under AddressSanitizer.
extern "C" [[gnu::weak]] void __lsan_do_leak_check();

namespace hadal::test {
namespace {

constexpr Size calm_size{320, 240};
constexpr unsigned hang_seconds = 120;  // after which SIGALRM ends the program

struct Plot {
    uint64_t seed = 1;
    int inputs = 1000;
    int rounds = 4;
    EngineOptions engine;
};

// The folder's own files, the gallery's places, which reach every method at once, some typed colourings,
// and a film.
std::vector<std::filesystem::path> files_to_drop() {
    int number = 0;
    for (const GalleryPlace& place : gallery_places()) save_scene_text(fmt::format("{}.toml", ++number), place.scene);
    for (const char* name : {"Cross Trap", "Curvature", "Atom Domains", "Pearls"}) {
        Scene scene = default_scene();
        Layer layer = named(colouring_library(), name, "colouring");
        layer.mask = Mask{.colouring = Colouring::typed, .typed = colouring_library().front().typed};
        scene.look.layers.insert(scene.look.layers.begin(), layer);  // where Ctrl+L selects it
        scene.look.layers[1].opacity = 0.5;
        save_scene_text(fmt::format("{}.toml", ++number), scene);
    }
    const std::array places{gallery_places()[0].scene, gallery_places()[1].scene, gallery_places().back().scene};
    save_film("film.toml", tour_film({.size = {64, 36}, .fps = 2, .loop = true, .depth_counter = true}, places));
    const std::set<std::filesystem::path> sorted(std::filesystem::directory_iterator("."), {});
    return {sorted.begin(), sorted.end()};
}

OpenBackend with_ledger(OpenBackend device) {
    device.backend = std::make_unique<MemoryLog>(std::move(device.backend));
    return device;
}

// NVRTC cannot be cancelled, and holds tens of megabytes while it works.
void await_idle_threads() {
    const double deadline = Window::now() + hang_seconds / 2.0;
    std::clock_t before = 0;
    do {
        before = std::clock();
        usleep(100'000);
    } while (std::clock() - before > CLOCKS_PER_SEC / 50 && Window::now() < deadline);
}

class Monkey {
public:
    Monkey(const Plot& plot, Window& window)
        : plot_(plot),
          window_(window),
          dice_(plot.seed),
          input_(
              plot.seed, window_, files_to_drop(), [this](Input input) { send(std::move(input)); },
              [this] { draw(); }) {}

    void run() {
        draw();
        for (int round = 1; round <= plot_.rounds; ++round) {
            // From a calm scene an export has a chance to finish; most others are cancelled first.
            input_.order_an_export();
            pause();
            while (sent_ < static_cast<int64_t>(plot_.inputs) * round / plot_.rounds) {
                input_.make_a_gesture();
                if (dice_.whole(0, 199) == 0) pause();
            }
            // A file that was being opened may arrive after the first try.
            if (!calm_down() && !calm_down()) throw std::runtime_error("the view moves by itself");
            check_picture();
            await_idle_threads();
            fmt::print(
                R"({{"inputs": {}, "frames": {}, "scenes": {}, "methods": {}, "formulas": {}, "colourings": {}, )"
                R"("stacks": {}, "films": {}, "heap": {}, "blocks": {}}})"
                "\n",
                sent_, frames_, scenes_, methods_.size(), formulas_.size(), colourings_.size(), stacks_, films_,
                memory_log_.other_heap_bytes(), memory_log_.blocks());
            std::fflush(stdout);
            input_.press(GLFW_KEY_TAB);
        }
        application_.finish();
    }

private:
    // Inputs arrive in bunches, as they do when frames are slow.
    void send(Input input) {
        ++sent_;
        events_.push_back({Window::now(), std::move(input)});
        if (dice_.whole(0, 7) == 0) draw();
    }

    void draw(const Application::Steer& steer = {}) {
        alarm(hang_seconds);
        Window::wait(0);
        window_.take_events();
        const Scene before = application_.workspace().scene();
        const std::shared_ptr<const Film> film = application_.workspace().shared_film();
        application_.step(std::exchange(events_, {}), steer);
        films_ += application_.workspace().shared_film() != film ? 1 : 0;
        count_edits(before, application_.workspace().scene());
        ++frames_;
        scenes_ += application_.workspace().scene() != before ? 1 : 0;
        methods_.insert(application_.status().picture.method);
        if (const auto failure = memory_log_.failure()) throw std::runtime_error(*failure);
    }

    // A file or a Look from the list brings its own name, and most often another view.
    void count_edits(const Scene& before, const Scene& after) {
        if (after.look.name != before.look.name) return;
        if (after.formula.typed && after.formula != before.formula) formulas_.insert(after.formula.typed->text());
        if (after.view != before.view || after.look.layers == before.look.layers) return;
        ++stacks_;
        for (const Layer& layer : after.look.layers) {
            if (layer.typed) colourings_.insert(layer.typed->text());
        }
    }

    // Gives pictures, searches and exports the time to end by themselves.
    void pause() {
        for (int frame = 0; frame < 10; ++frame) {
            usleep(30'000);
            draw();
        }
    }

    [[nodiscard]] static Scene calm_scene() {
        Scene scene = default_scene();
        scene.iterations = {false, 200};
        return scene;
    }

    void settle_on(const Scene& scene) {
        draw([&](Workspace& workspace, double /*now*/) {
            workspace.services().cancel_exports();
            workspace.layout() = {.panels = false};  // whose thumbnails would hold memory for a moment
            workspace.replace(scene);
        });
        const Status& status = application_.status();
        const double deadline = Window::now() + hang_seconds;
        while (!status.picture.settled || status.screenshot_progress || application_.workspace().size() != calm_size) {
            if (Window::now() > deadline) throw std::runtime_error("the explorer did not come to rest");
            usleep(30'000);
            draw();
        }
    }

    // Returns whether the calm scene stayed.
    bool calm_down() {
        input_.set_size(calm_size);
        for (int layers = 0; layers < 6; ++layers) input_.press(GLFW_KEY_ESCAPE);
        // The engine keeps its last six references, whose blocks depend on their formulas. These take their places.
        for (const char* re : {"-1.99", "-1.98", "-1.97", "-1.96", "-1.95", "-1.94"}) {
            Scene deep = calm_scene();
            deep.view.center = {Decimal::parse(re), Decimal()};
            deep.view.zoom = WideDouble(1e30);
            settle_on(deep);
        }
        settle_on(calm_scene());
        pause();
        // Its films would hide a leak. It has bounds, and tests, of its own.
        draw([](Workspace& workspace, double /*now*/) { workspace.history() = {}; });
        return application_.workspace().scene() == calm_scene();
    }

    void check_picture() {
        const Scene scene = calm_scene();

        std::vector<double> fresh;
        const auto keep = [&](const Band& band) { fresh.assign(band.counts.begin(), band.counts.end()); };
        Runner({.backend = memory_log_, .precision = plot_.engine.precision})
            .run({scene, calm_size, Output::counts, 1, keep});
        const Field& field = *application_.status().picture.fields.back();
        if (field.patch.picture != calm_size) throw std::runtime_error("the picture settled at another size");
        std::vector<double> shown(calm_size.area());
        memory_log_.fill_host(shown.data(), shown.size(), [&](double* to) {
            memory_log_.apply(CountKernel{field.samples(), to, calm_size.width}, calm_size);
        });
        if (shown != fresh) throw std::runtime_error("the settled picture differs from a fresh render");
    }

    Plot plot_;
    Window& window_;
    OpenBackend device_ = with_ledger(open_for_window(plot_.engine));
    MemoryLog& memory_log_ = dynamic_cast<MemoryLog&>(*device_.backend);
    Application application_{
        window_, std::move(device_), {default_scene(), calm_size, {}, plot_.engine, SessionRestore::last_view}};
    Dice dice_;
    RandomInput input_;
    std::vector<Event> events_;
    int sent_ = 0;
    int frames_ = 0;
    int scenes_ = 0;  // frames in which the scene changed
    int stacks_ = 0;  // and its layers
    int films_ = 0;   // and the film
    std::set<std::string> methods_;
    std::set<std::string> formulas_;  // the texts that the scene has had
    std::set<std::string> colourings_;
};

void play(const Plot& plot) {
    Window window(calm_size);
    Monkey(plot, window).run();
    // Now, and not at the exit: closing the window unloads libraries whose own tables would then count as leaks.
    if (__lsan_do_leak_check != nullptr) __lsan_do_leak_check();
}

}  // namespace
}  // namespace hadal::test

int main(int argc, char** argv) {
    using namespace hadal;
    test::Plot plot;
    Command command{"monkey", "Random input for the explorer", {}, [&] { test::play(plot); }};
    command.options = {
        {"--seed", "N", "Decides the gestures", [&](Words words) { plot.seed = std::stoull(words[0]); }},
        {"--inputs", "N", "How many to send", [&](Words words) { plot.inputs = std::stoi(words[0]); }},
        {"--rounds", "N", "How often to check", [&](Words words) { plot.rounds = std::stoi(words[0]); }},
    };
    add_engine_options(command, plot.engine);
    run_command_line(command, {}, {argv, argv + argc});
}
