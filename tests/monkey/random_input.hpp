// Makes up what a restless user does. The seed decides the gestures; where they land also depends on the panels.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "app/window/window.hpp"
#include "tests/support/dice.hpp"

struct ImGuiWindow;
struct ImRect;

namespace hadal::test {

class RandomInput {
public:
    // `send` may draw a frame, and `look` does. `files` are there to be dropped on the window.
    RandomInput(uint64_t seed, Window& window, std::vector<std::filesystem::path> files,
                std::function<void(Input)> send, std::function<void()> look);

    // Leaves no key or button down.
    void make_a_gesture();
    // With GLFW's codes.
    void press(int key, int modifiers = 0);
    void set_size(Size size);
    void order_an_export();

private:
    template <class Things>
    auto one_of(const Things& things);
    Vec2 place_in_window();
    Vec2 place_on_a_panel();
    Vec2 place_in(const ImRect& panel);
    // Presses the key that opens the window called `name`, unless that shows. Null if it still does not.
    const ImGuiWindow* open(const char* name, int key, int modifiers = 0);
    void drag(Vec2 from, int button, int moves);
    void turn_the_wheel();
    void click_a_panel();
    void type_into_a_field();
    void use_a_shortcut();
    void type(std::string_view text);

    void write(std::string_view lines);
    void write_a_formula();
    void work_on_the_layers();
    void work_on_the_timeline();
    void resize();

    Dice dice_;
    Window& window_;
    std::vector<std::filesystem::path> files_;
    std::function<void(Input)> send_;
    std::function<void()> look_;
};

}  // namespace hadal::test
