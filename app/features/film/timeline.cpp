#include "app/features/film/timeline.hpp"

#include <GLFW/glfw3.h>

#include "render/io/film/simple_films.hpp"

namespace hadal {

Timeline::Timeline(const Context& context)
    : workspace_(&context.workspace),
      guide_(context),
      player_(context, guide_),
      track_(context.engine),
      settings_(context) {}

void Timeline::open() { is_open_ = workspace_->layout().panels = true; }

void Timeline::load(Film film) {
    workspace_->services().interrupt();
    settings_.replace_film(std::move(film));
    open();
    if (has_keyframes()) select(0);
}

std::vector<Action> Timeline::keyframe_actions() {
    const auto any = [this] { return is_open_ && has_keyframes(); };
    const auto has_earlier = [this, any] { return any() && selected() > 0; };
    const auto has_later = [this, any] { return any() && selected() + 1 < workspace_->film().keyframes.size(); };
    return {
        {.menu = Menu::film,
         .title = "Update the keyframe",
         .shortcuts = {{'K', false, true}},
         .run = [this] { update_keyframe(); },
         .enabled = any,
         .hint = "Give the selected keyframe what the frame shows"},
        {.menu = Menu::film, .title = "Duplicate it", .run = [this] { duplicate_keyframe(); }, .enabled = any},
        {.menu = Menu::film, .title = "Move it earlier", .run = [this] { move_keyframe(-1); }, .enabled = has_earlier},
        {.menu = Menu::film, .title = "Move it later", .run = [this] { move_keyframe(1); }, .enabled = has_later},
        // The gradient editor has a use for the key too.
        {.menu = Menu::film, .title = "Delete it", .run = [this] { delete_keyframe(); }, .enabled = any},
        {.shortcuts = {{GLFW_KEY_DELETE}},
         .run = [this] { delete_keyframe(); },
         .enabled = [this, any] { return any() && workspace_->layout().dialog.expired(); }},
        {.shortcuts = {{GLFW_KEY_PAGE_UP}}, .run = [this] { select(selected() - 1); }, .enabled = has_earlier},
        {.shortcuts = {{GLFW_KEY_PAGE_DOWN}}, .run = [this] { select(selected() + 1); }, .enabled = has_later},
    };
}

std::vector<Action> Timeline::actions() {
    std::vector<Action> list{
        {.menu = Menu::film,
         .title = "Timeline",
         .shortcuts = {{'T'}},
         .run = [this] { is_open_ ? void(is_open_ = false) : open(); },
         .checked = [this] { return is_open_; },
         .hint = "Put a film together from keyframes"},
        {.menu = Menu::film,
         .title = "Play the film",
         .shortcuts = {{GLFW_KEY_SPACE}},
         .run = [this] { player_.playing() ? player_.stop() : player_.play(); },
         .checked = [this] { return player_.playing(); },
         .enabled = [this] { return is_open_; }},
        {.shortcuts = {{GLFW_KEY_ESCAPE}},
         .run = [this] { player_.playing() ? player_.stop() : void(is_open_ = false); },
         .enabled = [this] { return is_open_ && workspace_->layout().dialog.expired() && !workspace_->layout().help; }},
        {.menu = Menu::film,
         .title = "Add a keyframe",
         .shortcuts = {{'K'}},
         .run = [this] { add_keyframe(); },
         .hint = "This scene, after the selected keyframe",
         .starts_group = true},
    };
    list.insert(list.end(), keyframe_actions_.begin(), keyframe_actions_.end());
    list.push_back({.menu = Menu::film,
                    .title = "Save the film…",
                    .run = [this] { settings_.ask_to_save(); },
                    .enabled = [this] { return has_keyframes(); },
                    .hint = "One file with all its scenes. File → Open takes it back, and `hadal video` renders it",
                    .starts_group = true});
    list.push_back({.menu = Menu::film, .title = "Begin a new film", .run = [this] { load({}); }});
    return list;
}

size_t Timeline::selected() const { return std::min(selected_, workspace_->film().keyframes.size() - 1); }

void Timeline::select(size_t index) {
    workspace_->services().interrupt();
    player_.show_keyframe(selected_ = index);
}

void Timeline::edit_selected(const std::function<void(Keyframe&)>& change) {
    workspace_->edit_film([&](Film& film) { change(film.keyframes.at(selected())); });
}

void Timeline::add_keyframe() {
    Keyframe key{player_.scene_in_guide()};
    if (workspace_->at_home()) key.scene.view = workspace_->unframed_view();
    const size_t index = has_keyframes() ? selected() + 1 : 0;
    if (index > 0) key.seconds = usual_seconds(workspace_->film().keyframes[index - 1].scene, key.scene);
    workspace_->edit_film(
        [&](Film& film) { film.keyframes.insert(film.keyframes.begin() + static_cast<ptrdiff_t>(index), key); });
    open();
    select(index);
}

void Timeline::update_keyframe() {
    const Scene scene = player_.scene_in_guide();
    edit_selected([&](Keyframe& key) {
        key.scene = scene;
        if (!scene.formula.julia) key.circle = {};
    });
    select(selected());
}

void Timeline::duplicate_keyframe() {
    const auto index = static_cast<ptrdiff_t>(selected());
    workspace_->edit_film([&](Film& film) {
        Keyframe copy = film.keyframes[index];
        film.keyframes.insert(film.keyframes.begin() + index + 1, std::move(copy));
    });
    select(index + 1);
}

void Timeline::delete_keyframe() {
    const auto index = static_cast<ptrdiff_t>(selected());
    workspace_->edit_film([&](Film& film) { film.keyframes.erase(film.keyframes.begin() + index); });
    selected_ = std::max<ptrdiff_t>(index - 1, 0);
}

// The times stay where they are.
void Timeline::move_keyframe(int places) {
    const size_t index = selected() + places;
    workspace_->edit_film([&](Film& film) {
        std::swap(film.keyframes[selected()], film.keyframes[index]);
        std::swap(film.keyframes[selected()].seconds, film.keyframes[index].seconds);
    });
    select(index);
}

bool Timeline::take(const Event& event) {
    const auto* dropped = std::get_if<FileDropped>(&event.input);
    if (dropped == nullptr || !settings_.take_audio(dropped->path)) return false;
    open();
    return true;
}

void Timeline::advance() {
    guide_is_stale_ = false;
    if (!is_open_) guide_area_.reset();
    guide_.fit(guide_area_);
    settings_.advance();
    if (is_open_) {
        player_.advance();
    } else {
        player_.stop();
        track_.pause();
    }
}

double Timeline::still_for() const { return player_.playing() || guide_is_stale_ ? 0 : forever; }

void Timeline::finish() {
    player_.stop();
    settings_.finish();
}

}  // namespace hadal
