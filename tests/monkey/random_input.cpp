#include "tests/monkey/random_input.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <string_view>

namespace hadal::test {
namespace {

using namespace std::string_view_literals;

constexpr std::array plain_keys{GLFW_KEY_LEFT,   GLFW_KEY_RIGHT,     GLFW_KEY_UP,      GLFW_KEY_DOWN,
                                GLFW_KEY_EQUAL,  GLFW_KEY_MINUS,     GLFW_KEY_HOME,    GLFW_KEY_SPACE,
                                GLFW_KEY_ENTER,  GLFW_KEY_DELETE,    GLFW_KEY_F1,      GLFW_KEY_TAB,
                                GLFW_KEY_ESCAPE, GLFW_KEY_BACKSPACE, GLFW_KEY_PAGE_UP, GLFW_KEY_K};
// No text holds a slash, so no file is written outside the folder that a dialog suggests.
constexpr std::array texts{"0"sv,   "1"sv,   "2"sv,      "3"sv,     "7"sv,   "16"sv,     "48"sv,   "64"sv,
                           "500"sv, "0,5"sv, "-0.75"sv,  "1e-30"sv, "1e6"sv, "1e15"sv,   "1e40"sv, "1e400"sv,
                           "-1"sv,  "nan"sv, "%s%n##"sv, ""sv,      "a b"sv, "#ff8000"sv};
// Each is typed a letter at a time, so the explorer also meets all its beginnings.
constexpr std::array formulas{"z^3 + c*sin(z)"sv,         "z - (z^3 - 1)/(3z^2) + c"sv, "fold(z)^2 + a c"sv,
                              "exp(z)/c + tan(z^2)"sv,    "z^2.5 + c + b prev"sv,       "z^3 - 1/z"sv,
                              "z^2 + c\nuntil |z| > 4"sv, "0/0 + c^1e300 z"sv,          "z^2 + c)) %s"sv};
constexpr std::array colourings{"value |z|/300"sv, "turns arg(z)/k"sv, "gather last 5\ns = s + |z|\nend\nvalue 1/s"sv,
                                "gather all\nm = m + 1/z\nend\nturns re(m)"sv, "value log(0)"sv};
constexpr Size roomy_size{720, 560};
constexpr std::array sizes{Size{1, 1}, Size{2, 500}, Size{600, 3}, Size{333, 211}, Size{480, 400}, roomy_size};

}  // namespace

RandomInput::RandomInput(uint64_t seed, Window& window, std::vector<std::filesystem::path> files,
                         std::function<void(Input)> send, std::function<void()> look)
    : dice_(seed), window_(window), files_(std::move(files)), send_(std::move(send)), look_(std::move(look)) {}

template <class Things>
auto RandomInput::one_of(const Things& things) {
    return things[dice_.whole(0, static_cast<int>(std::size(things)) - 1)];
}

void RandomInput::make_a_gesture() {
    const int roll = dice_.whole(0, 199);
    if (roll < 24) return turn_the_wheel();
    if (roll < 40) return drag(place_in_window(), dice_.whole(0, 5) % 4 % 3, dice_.whole(0, 4));
    if (roll < 100) return click_a_panel();
    if (roll < 104) return write_a_formula();
    if (roll < 108) return work_on_the_layers();
    if (roll < 112) return work_on_the_timeline();
    if (roll < 124) return type_into_a_field();
    if (roll < 164) return use_a_shortcut();
    if (roll < 176) return press(GLFW_KEY_Z, GLFW_MOD_CONTROL | (roll < 172 ? 0 : GLFW_MOD_SHIFT));
    if (roll < 182) return press(GLFW_KEY_ESCAPE, roll < 181 ? 0 : GLFW_MOD_SHIFT);
    if (roll < 183) return order_an_export();
    if (roll < 190) return send_(FileDropped{one_of(files_)});
    if (roll < 196) return resize();
    send_(dice_.flag() ? Input(FocusLost{}) : PointerLeft{});
}

void RandomInput::press(int key, int modifiers) {
    const auto hold_modifiers = [&](bool down) {
        for (const auto& [modifier, code] :
             {std::pair{GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL}, std::pair{GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT}}) {
            if ((modifiers & modifier) != 0) send_(KeyChanged{code, code, 0, down ? modifiers : 0, down});
        }
    };
    hold_modifiers(true);
    for (const bool down : {true, false}) send_(KeyChanged{key, key, 0, modifiers, down});
    hold_modifiers(false);
}

void RandomInput::set_size(Size size) {
    if (glfwGetWindowMonitor(window_.handle()) != nullptr) window_.toggle_full_screen();
    glfwSetWindowSize(window_.handle(), size.width, size.height);
}

Vec2 RandomInput::place_in_window() {
    const Size size = window_.size();
    return {dice_.whole(-5, size.width + 5) + 0.5, dice_.whole(-5, size.height + 5) + 0.5};
}

// Most often the one in front, such as a menu or a dialog.
Vec2 RandomInput::place_on_a_panel() {
    std::vector<ImRect> panels;
    for (const ImGuiWindow* panel : ImGui::GetCurrentContext()->Windows) {
        if (panel->Active && (panel->Flags & ImGuiWindowFlags_NoMouseInputs) == 0) panels.push_back(panel->Rect());
    }
    const bool in_front = dice_.whole(0, 2) == 0;
    if (panels.empty()) return place_in_window();
    return place_in(in_front ? panels.back() : one_of(panels));
}

Vec2 RandomInput::place_in(const ImRect& panel) {
    return {panel.Min.x + dice_.real(0, 1) * panel.GetWidth(), panel.Min.y + dice_.real(0, 1) * panel.GetHeight()};
}

void RandomInput::drag(Vec2 from, int button, int moves) {
    send_(PointerMoved{from});
    send_(ButtonChanged{button, true});
    for (int move = 0; move < moves; ++move) {
        from = from + Vec2{std::round(dice_.real(-60, 60)), std::round(dice_.real(-40, 40))};
        send_(PointerMoved{from});
        if (dice_.whole(0, 9) == 0) use_a_shortcut();
    }
    send_(ButtonChanged{button, false});
}

void RandomInput::turn_the_wheel() {
    send_(PointerMoved{place_in_window()});
    const double notches = one_of(std::array{1.0, 1.0, -1.0, 0.01, 0.0, 8.0, -8.0, 40.0});
    for (int turns = dice_.whole(1, 6); turns > 0; --turns) send_(Scrolled{notches});
}

void RandomInput::click_a_panel() {
    const int moves = std::max(0, dice_.whole(-6, 2));
    drag(place_on_a_panel(), GLFW_MOUSE_BUTTON_LEFT, moves);
}

// In place of what the field holds.
void RandomInput::type(std::string_view text) {
    press(GLFW_KEY_A, GLFW_MOD_CONTROL);
    for (const char letter : text) send_(CharacterTyped{static_cast<unsigned>(letter)});
    press(GLFW_KEY_ENTER);
}

void RandomInput::type_into_a_field() {
    for (int tries = 0; tries < 4 && !ImGui::GetIO().WantTextInput; ++tries) click_a_panel();
    if (ImGui::GetIO().WantTextInput) type(one_of(texts));
}

void RandomInput::use_a_shortcut() {
    const int key = dice_.whole(0, 2) == 0 ? one_of(plain_keys) : dice_.whole(GLFW_KEY_A, GLFW_KEY_Z);
    press(key, one_of(std::array{0, 0, 0, 0, 0, GLFW_MOD_SHIFT, GLFW_MOD_CONTROL}));
}

// The same in a field of several lines.
void RandomInput::write(std::string_view lines) {
    press(GLFW_KEY_A, GLFW_MOD_CONTROL);
    for (const char letter : lines)
        letter == '\n' ? press(GLFW_KEY_ENTER) : send_(CharacterTyped{static_cast<unsigned>(letter)});
    look_();
    press(GLFW_KEY_ESCAPE);
}

const ImGuiWindow* RandomInput::open(const char* name, int key, int modifiers) {
    const auto showing = [&] {
        look_();
        const ImGuiWindow* panel = ImGui::FindWindowByName(name);
        return panel != nullptr && panel->Active ? panel : nullptr;
    };
    set_size(roomy_size);
    if (showing() != nullptr) return showing();
    press(GLFW_KEY_ESCAPE);  // out of a field or a menu
    press(key, modifiers);
    return showing();
}

void RandomInput::write_a_formula() {
    press(GLFW_KEY_ESCAPE);
    press(GLFW_KEY_F);
    look_();
    write(one_of(formulas));
}

// Adds a layer, most often the menu's last kind, which is typed. Then it clicks about.
void RandomInput::work_on_the_layers() {
    const ImGuiWindow* panel = open("layers", GLFW_KEY_L, GLFW_MOD_CONTROL);
    if (panel == nullptr) return;
    const ImRect place = panel->Rect();
    drag({place.Min.x + 40, place.Min.y + 80}, GLFW_MOUSE_BUTTON_LEFT, 0);
    look_();
    look_();
    if (const auto& menus = ImGui::GetCurrentContext()->OpenPopupStack;
        !menus.empty() && menus.back().Window != nullptr) {
        const ImRect menu = menus.back().Window->Rect();
        const bool typed = dice_.whole(0, 2) != 0;
        drag(typed ? Vec2{menu.Min.x + 30, menu.Max.y - 18} : place_in(menu), GLFW_MOUSE_BUTTON_LEFT, 0);
        look_();
        look_();
        if (typed) write(one_of(colourings));
    }
    for (int clicks = 0; clicks < 4; ++clicks) drag(place_in(place), GLFW_MOUSE_BUTTON_LEFT, dice_.whole(0, 1));
}

void RandomInput::work_on_the_timeline() {
    const ImGuiWindow* panel = open("timeline", GLFW_KEY_T);
    if (panel == nullptr) return;
    const ImRect place = panel->Rect();
    press(GLFW_KEY_K);
    for (int clicks = 0; clicks < 4; ++clicks) drag(place_in(place), GLFW_MOUSE_BUTTON_LEFT, dice_.whole(0, 1));
    ImGui::GetIO().WantTextInput ? type(one_of(texts)) : press(GLFW_KEY_SPACE);
}

// Works down a dialog's rows to its Export button, with small numbers for the fields, so that some exports finish.
void RandomInput::order_an_export() {
    constexpr float row_height = 30;
    const bool poster = dice_.flag();
    set_size({640, 600});
    press(poster ? GLFW_KEY_P : GLFW_KEY_E, GLFW_MOD_CONTROL);
    const float across = static_cast<float>(dice_.real(0.3, 0.5));
    for (int row = 2; row < 20; ++row) {
        look_();
        const ImGuiWindow* dialog = ImGui::FindWindowByName(poster ? "poster" : "video");
        if (dialog == nullptr || !dialog->Active) return;
        const ImVec2 place(dialog->Pos.x + across * dialog->Size.x, dialog->Pos.y + row * row_height);
        drag({place.x, std::min(place.y, dialog->Rect().Max.y - 24)}, GLFW_MOUSE_BUTTON_LEFT, 0);
        look_();
        if (ImGui::GetIO().WantTextInput) type(one_of(std::array{"2"sv, "4"sv, "16"sv}));
    }
}

// Mostly to a size in which the panels can be reached.
void RandomInput::resize() {
    set_size(dice_.whole(0, 3) == 0 ? one_of(sizes) : Size{dice_.whole(500, 640), dice_.whole(420, 520)});
    send_(PointerMoved{place_in_window()});
}

}  // namespace hadal::test
