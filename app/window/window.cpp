#include "app/window/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "app/platform/desktop.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

[[noreturn]] void give_up(std::string_view what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = fmt::format("{} ({}); `hadal render -o picture.png` needs no window", what,
                                            cause != nullptr ? cause : "no cause given");
    glfwTerminate();
    throw std::runtime_error(message);
}

bool uses_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    return false;
#endif
}

// On Wayland a window is sized in units of several pixels, and learns how many only once it is shown. Its first frame
// has a pixel a unit, and is still up when the scale is set: the compositor ends the program unless that divides it.
Size in_window_units(Size pixels) {
    float scale = 1;
    if (GLFWmonitor* monitor = uses_wayland() ? glfwGetPrimaryMonitor() : nullptr)
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const auto units = [&](int side) {
        return static_cast<int>(std::ceil(static_cast<float>(side) / scale / std::ceil(scale)) * std::ceil(scale));
    };
    return {units(pixels.width), units(pixels.height)};
}

// In pixels.
Size size_for_monitor() {
    Size room;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    }
    if (room.area() == 0) return {1280, 720};
    const int height = room.height * 5 / 6;
    return {std::min(room.width * 5 / 6, height * 16 / 9), height};
}

GLFWwindow* create_window(std::optional<Size> size) {
    if (size && std::max(size->width, size->height) > Window::max_side) {
        throw InputError(
            fmt::format("a window is at most {} pixels a side; `hadal render` goes further", Window::max_side));
    }
#ifdef GLFW_PLATFORM_X11
    // GLFW 3.4 tries Wayland first, whose library prints an error where there is no such session.
    if (!on_wayland() && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
#endif
    if (glfwInit() == GLFW_FALSE) give_up("there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Hadal");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "hadal");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "hadal");  // the compositor finds the icon by hadal.desktop
#endif
    const Size wanted = in_window_units(size ? *size : size_for_monitor());
    GLFWwindow* window = glfwCreateWindow(wanted.width, wanted.height, "Hadal", nullptr, nullptr);
    if (window == nullptr) give_up("cannot open a window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    if (gladLoadGL(glfwGetProcAddress) == 0) give_up("cannot load OpenGL");
    // On Wayland a swap that waits for the display never returns while the window is hidden, and nothing tears anyway.
    glfwSwapInterval(uses_wayland() ? 0 : 1);
    return window;
}

// 1 on X11 and Windows; the monitor's scale on Wayland.
double pixels_per_unit(GLFWwindow* window) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &units, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<double>(pixels) / units : 1;
}

// The centre of the pixel that the pointer is on, so that a drag moves the picture by whole pixels.
PointerMoved pointer_at(double x, double y, double pixels_in_unit) {
    return {{std::floor(x * pixels_in_unit) + 0.5, std::floor(y * pixels_in_unit) + 0.5}};
}

int symbol_of(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    if (name == nullptr || std::string_view(name).size() != 1) return key;
    return *name >= 'a' && *name <= 'z' ? *name - 'a' + 'A' : *name;
}

std::span<GLFWmonitor*> monitors() {
    int count = 0;
    GLFWmonitor** first = glfwGetMonitors(&count);
    return {first, static_cast<size_t>(count)};
}

GLFWmonitor* monitor_at(int x, int y) {
    for (GLFWmonitor* monitor : monitors()) {
        int left = 0;
        int top = 0;
        glfwGetMonitorPos(monitor, &left, &top);
        const GLFWvidmode* mode = glfwGetVideoMode(monitor);
        if (mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height)
            return monitor;
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace

void Window::Terminate::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
    glfwTerminate();
}

Window::Window(std::optional<Size> size) : handle_(create_window(size)) { listen(); }

void Window::record(GLFWwindow* window, Input input) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->events_.push_back({now(), std::move(input)});
}

void Window::listen() {
    glfwSetWindowUserPointer(handle(), this);
    // Until take_events, positions are in the window's units: converting here would ask the display at every move.
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* w, double x, double y) { record(w, PointerMoved{{x, y}}); });
    glfwSetCursorEnterCallback(handle(), [](GLFWwindow* w, int entered) {
        if (entered == GLFW_FALSE) record(w, PointerLeft{});
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* w, int button, int action, int /*modifiers*/) {
        record(w, ButtonChanged{button, action == GLFW_PRESS});
    });
    glfwSetScrollCallback(handle(), [](GLFWwindow* w, double /*x*/, double y) { record(w, Scrolled{y}); });
    glfwSetKeyCallback(handle(), [](GLFWwindow* w, int key, int scancode, int action, int modifiers) {
        if (action == GLFW_REPEAT) return;
        record(w, KeyChanged{key, symbol_of(key, scancode), scancode, modifiers, action == GLFW_PRESS});
    });
    glfwSetCharCallback(handle(), [](GLFWwindow* w, unsigned code_point) { record(w, CharacterTyped{code_point}); });
    glfwSetWindowFocusCallback(handle(), [](GLFWwindow* w, int focused) {
        if (focused == GLFW_FALSE) record(w, FocusLost{});
    });
    glfwSetDropCallback(handle(), [](GLFWwindow* w, int count, const char** paths) {
        if (count > 0) record(w, FileDropped{*paths});
    });
}

double Window::now() { return glfwGetTime(); }

void Window::wake() { glfwPostEmptyEvent(); }

void Window::wait(double seconds) {
    if (seconds <= 0) {
        glfwPollEvents();
    } else if (std::isinf(seconds)) {
        glfwWaitEvents();
    } else {
        glfwWaitEventsTimeout(seconds);
    }
}

double Window::refresh_period() {
    int rate = 60;  // a virtual display states none
    for (GLFWmonitor* monitor : monitors()) {
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) rate = std::max(rate, mode->refreshRate);
    }
    return 1.0 / rate;
}

std::vector<Event> Window::take_events() {
    if (events_.empty()) return {};
    const double ratio = pixels_per_unit(handle());
    for (Event& event : events_) {
        if (auto* moved = std::get_if<PointerMoved>(&event.input)) {
            *moved = pointer_at(moved->position.x, moved->position.y, ratio);
        }
    }
    return std::exchange(events_, {});
}

Size Window::size() const {
    Size size;
    if (glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(handle(), &size.width, &size.height);
    }
    return {std::min(size.width, max_side), std::min(size.height, max_side)};
}

float Window::scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    // A window this large on a desktop that asks for no scaling is on a 4K screen that nobody has set up.
    if (const Size pixels = size(); scale == 1 && pixels.width >= 3000 && pixels.height >= 1600) return 1.5F;
    return std::clamp(scale, 0.75F, 4.0F);
}

bool Window::closing() const { return glfwWindowShouldClose(handle()) == GLFW_TRUE; }

void Window::show() { glfwShowWindow(handle()); }

void Window::hide() { glfwHideWindow(handle()); }

void Window::close() { glfwSetWindowShouldClose(handle(), GLFW_TRUE); }

void Window::swap() { glfwSwapBuffers(handle()); }

Window::Place Window::place() const {
    Place place;
    glfwGetWindowPos(handle(), &place.x, &place.y);
    glfwGetWindowSize(handle(), &place.size.width, &place.size.height);
    return place;
}

void Window::toggle_full_screen() {
    if (glfwGetWindowMonitor(handle()) != nullptr) {
        const auto [x, y, size] = before_full_screen_;
        glfwSetWindowMonitor(handle(), nullptr, x, y, size.width, size.height, GLFW_DONT_CARE);
        return;
    }
    before_full_screen_ = place();
    const auto [x, y, size] = before_full_screen_;
    GLFWmonitor* monitor = monitor_at(x + size.width / 2, y + size.height / 2);
    if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
        glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
    }
}

}  // namespace hadal
