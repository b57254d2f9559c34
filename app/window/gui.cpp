#include "app/window/gui.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>

namespace hadal {
namespace {

constexpr float instant = 1e-6F;  // seconds; ImGui wants time to pass between lay-outs
constexpr int most_lay_outs = 8;  // in a row, in case a panel never stands still

bool is_modifier(int key) { return key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER; }

// Overrides what the back end read from GLFW, which is the present state, in the window's units.
void set_pointer(ImVec2 position, const std::array<bool, 3>& buttons) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = position;
    std::ranges::copy(buttons, std::begin(io.MouseDown));
#else
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(position.x, position.y);
    for (size_t i = 0; i < buttons.size(); ++i) io.AddMouseButtonEvent(static_cast<int>(i), buttons.at(i));
#endif
}

// Likewise for the modifiers: by now the Ctrl of a quick Ctrl+A may be up again. ImGui 1.86 goes by the events itself.
void set_modifiers([[maybe_unused]] const std::set<int>& down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, down.contains(GLFW_KEY_LEFT_CONTROL) || down.contains(GLFW_KEY_RIGHT_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, down.contains(GLFW_KEY_LEFT_SHIFT) || down.contains(GLFW_KEY_RIGHT_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, down.contains(GLFW_KEY_LEFT_ALT) || down.contains(GLFW_KEY_RIGHT_ALT));
    io.AddKeyEvent(ImGuiMod_Super, down.contains(GLFW_KEY_LEFT_SUPER) || down.contains(GLFW_KEY_RIGHT_SUPER));
#endif
}

// ImGui 1.86 knows keys only by their place, which would turn Ctrl+Z into Ctrl+Y on a German keyboard. Later ones
// look up the layout themselves.
int key_for_imgui(const KeyChanged& key) {
    return IMGUI_VERSION_NUM < 18700 && key.symbol >= 'A' && key.symbol <= 'Z' ? key.symbol : key.key;
}

// ImGui keeps a field's undo for when it gets the keyboard again, so Ctrl+Z would bring back a text that has been
// replaced meanwhile. In 1.86 it would even read past the end of the new one.
void forget_idle_field() {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    if (context.ActiveId == 0) context.InputTextState.ID = 0;
}

// All that decides where the next event goes: which windows take input and where they lie, and what has the keyboard.
std::vector<double> arrangement() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    std::vector<double> numbers;
    const auto add = [&](auto... values) { (numbers.push_back(static_cast<double>(values)), ...); };
    add(context.ActiveId, context.ActiveIdIsAlive, context.IO.WantTextInput, context.OpenPopupStack.Size);
    add(context.NavMoveSubmitted);  // a field that asked for the keyboard gets it in the next lay-out
    for (const ImGuiWindow* window : context.Windows) {
        if (!window->Active || (window->Flags & ImGuiWindowFlags_NoMouseInputs) != 0) continue;
        add(window->ID, window->Hidden, window->Pos.x, window->Pos.y, window->Size.x, window->Size.y, window->Scroll.y,
            window->DC.CursorMaxPos.y);
    }
    return numbers;
}

}  // namespace

Gui::Gui(const Window& window, float scale, std::function<void()> lay_out_panels)
    : window_(window.handle()), lay_out_panels_(std::move(lay_out_panels)), state_{.theme = {.scale = scale}} {
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // blinking would keep the program awake
    install(state_);
    ImGui_ImplGlfw_InitForOpenGL(window_, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::begin_frame(Size size) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DisplayFramebufferScale = {1, 1};
    io.DeltaTime = std::max(io.DeltaTime, instant);
    // The time since the last frame passes before any new key goes down; otherwise it would count as held.
    lay_out();
}

void Gui::lay_out() {
    set_pointer(pointer_ ? ImVec2(static_cast<float>(pointer_->x), static_cast<float>(pointer_->y))
                         : ImVec2(-FLT_MAX, -FLT_MAX),
                buttons_);
    ImGui::NewFrame();
    lay_out_panels_();
    ImGui::EndFrame();
    forget_idle_field();
    ImGui::GetIO().DeltaTime = instant;
    std::vector<double> arranged = arrangement();
    behind_ = arranged != arrangement_;
    arrangement_ = std::move(arranged);
}

void Gui::catch_up() {
    for (int count = 0; behind_ && count < most_lay_outs; ++count) lay_out();
}

void Gui::draw() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool Gui::has_pointer() {
    catch_up();
    return ImGui::GetIO().WantCaptureMouse;
}

bool Gui::typing() {
    catch_up();
    // WantTextInput alone stays set for a lay-out after the field is left.
    return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
}

bool Gui::close_menus() {
    catch_up();
    if (ImGui::GetCurrentContext()->OpenPopupStack.empty()) return false;
    ImGui::ClosePopupToLevel(0, true);
    behind_ = true;
    return true;
}

void Gui::feed_key(const KeyChanged& key) {
    if (!is_modifier(key.key)) {
        // Other keys stay away, or Tab would pick a field as well as hide the panels.
        const bool for_text = key.down ? typing() && text_keys_.insert(key.key).second : text_keys_.erase(key.key) > 0;
        if (!for_text) return;
    } else if (key.down) {
        modifiers_.insert(key.key);
    } else {
        modifiers_.erase(key.key);
    }
    catch_up();
    ImGui_ImplGlfw_KeyCallback(window_, key_for_imgui(key), key.scancode, key.down ? GLFW_PRESS : GLFW_RELEASE,
                               key.modifiers);
    set_modifiers(modifiers_);
    lay_out();
    behind_ = true;
}

void Gui::feed(const Input& input) {
    if (const auto* moved = std::get_if<PointerMoved>(&input)) {
        pointer_ = moved->position;
        behind_ = true;
    } else if (std::holds_alternative<PointerLeft>(input) && !button_down()) {
        pointer_.reset();
        behind_ = true;
    } else if (const auto* button = std::get_if<ButtonChanged>(&input)) {
        if (static_cast<size_t>(button->button) >= buttons_.size()) return;
        catch_up();
        buttons_.at(static_cast<size_t>(button->button)) = button->down;
        lay_out();
        behind_ = true;
    } else if (const auto* scrolled = std::get_if<Scrolled>(&input)) {
        if (!has_pointer()) return;
        ImGui_ImplGlfw_ScrollCallback(window_, 0, scrolled->notches);
        lay_out();
    } else if (const auto* key = std::get_if<KeyChanged>(&input)) {
        feed_key(*key);
    } else if (const auto* typed = std::get_if<CharacterTyped>(&input)) {
        ImGui_ImplGlfw_CharCallback(window_, typed->code_point);
        behind_ = true;
    }
}

}  // namespace hadal
