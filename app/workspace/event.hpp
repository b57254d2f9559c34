// What the user did, as plain values. Positions are in pixels of the picture; codes and modifiers are GLFW's.
#pragma once

#include <filesystem>
#include <variant>

#include "render/math/plane.hpp"

namespace hadal {

struct PointerMoved {
    Vec2 position;
};

struct PointerLeft {};

struct ButtonChanged {
    int button = 0;
    bool down = false;
};

struct Scrolled {
    double notches = 0;  // positive away from the user; a touchpad sends fractions
};

struct KeyChanged {
    int key = 0;     // by its place on the keyboard
    int symbol = 0;  // the upper-case ASCII character that the user's layout puts there, or else `key`
    int scancode = 0;
    int modifiers = 0;
    bool down = false;
};

struct CharacterTyped {
    unsigned code_point = 0;
};

struct FocusLost {};

struct FileDropped {
    std::filesystem::path path;
};

using Input = std::variant<PointerMoved, PointerLeft, ButtonChanged, Scrolled, KeyChanged, CharacterTyped, FocusLost,
                           FileDropped>;

struct Event {
    double time = 0;  // seconds
    Input input;
};

}  // namespace hadal
