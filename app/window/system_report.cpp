#include "app/window/system_report.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include "app/platform/desktop.hpp"
#include "app/window/presenter.hpp"
#include "app/window/window.hpp"

namespace hadal {
namespace {

constexpr Size trial_size{64, 64};

std::string_view gl_text(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

std::string device_line(const OpenBackend& device) { return fmt::format("Iterating on: {}\n", device.backend->name()); }

// Interop is known to work only once it has, so this paints a frame as the explorer does.
std::string window_lines(const EngineOptions& engine, Scene scene) {
    const OpenBackend device = open_for_window(engine);
    Presenter presenter(device);
    scene.iterations.limit = 1;
    scene.look.range.span = 1;
    presenter.update({}, scene, trial_size, 0);
    std::string reason = presenter.reason();
    if (reason.empty())
        reason = device.backend->shares_host_memory() ? "--backend asks for it" : "CUDA can write into OpenGL's buffer";
    return fmt::format("OpenGL: {}; {}\n{}Presenting: {} ({})\n", gl_text(GL_RENDERER), gl_text(GL_VERSION),
                       device_line(device), presenter.route(), reason);
}

}  // namespace

std::string system_report(const EngineOptions& engine, const Scene& scene) {
    const std::string machine = fmt::format("Hadal: {}\nSystem: {}\nHost: {}\n{}", HADAL_VERSION, describe_system(),
                                            open_backend(BackendChoice::cpu).backend->name(), describe_gpus());
    std::optional<Window> window;
    try {
        window.emplace(trial_size);
    } catch (const std::runtime_error& error) {
        return fmt::format("{}{}Presenting: none, as {}\n", machine, device_line(open_backend(engine)), error.what());
    }
    return machine + window_lines(engine, scene);
}

}  // namespace hadal
