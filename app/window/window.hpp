// The GLFW window and its OpenGL 3.3 context. Only one may exist, and it belongs to the main thread.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/workspace/event.hpp"
#include "render/scene/size.hpp"

struct GLFWwindow;

namespace hadal {

class Window {
public:
    // The largest texture side of most cards.
    static constexpr int max_side = 16'384;

    // `size` is in pixels; without one, the window takes most of the monitor.
    explicit Window(std::optional<Size> size);
    Window(const Window&) = delete;
    Window(Window&&) = delete;
    Window& operator=(const Window&) = delete;
    Window& operator=(Window&&) = delete;
    ~Window() = default;

    // Seconds, on the clock that stamps events.
    static double now();
    // Ends a wait. Any thread may call it while the window exists.
    static void wake();
    // Returns when something happens, or after `seconds`, which may be zero or infinite.
    static void wait(double seconds);
    // Seconds between two refreshes of the fastest monitor.
    static double refresh_period();

    // What has happened since the last call, oldest first.
    std::vector<Event> take_events();
    [[nodiscard]] bool has_events() const { return !events_.empty(); }

    [[nodiscard]] GLFWwindow* handle() const { return handle_.get(); }
    // In pixels; 0x0 while minimised.
    [[nodiscard]] Size size() const;
    // How much larger than at 96 dots an inch the user wants text, in pixels.
    [[nodiscard]] float scale() const;
    [[nodiscard]] bool closing() const;

    void show();
    void hide();
    void close();
    void swap();
    void toggle_full_screen();

private:
    struct Terminate {
        void operator()(GLFWwindow* window) const;
    };
    struct Place {
        int x = 0;
        int y = 0;
        Size size;
    };

    static void record(GLFWwindow* window, Input input);
    void listen();
    [[nodiscard]] Place place() const;

    std::vector<Event> events_;
    std::unique_ptr<GLFWwindow, Terminate> handle_;
    Place before_full_screen_;
};

}  // namespace hadal
