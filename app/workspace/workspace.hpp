// What commands and panels act on: the scene, and the state of the window around it. It knows nothing of OpenGL,
// ImGui or the engine's thread.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "app/workspace/camera.hpp"
#include "app/workspace/free_area.hpp"
#include "app/workspace/history.hpp"
#include "app/workspace/toasts.hpp"
#include "render/scene/scene.hpp"

namespace hadal {

// What only the application around the workspace can do.
struct Services {
    std::function<void()> toggle_full_screen;
    std::function<void()> quit;
    std::function<void()> cancel_exports{};   // screenshots, posters and the video
    std::function<void()> interrupt = [] {};  // stops whatever is changing the scene
    // The scene to keep or to export: what the frame holds, with the automatic values if the picture has settled.
    std::function<Scene()> exact_scene{};
};

struct DialogPlace;

struct Layout {
    bool panels = true;
    bool help = false;
    int text_size = 100;                        // per cent of what the desktop asks for
    std::weak_ptr<const DialogPlace> dialog{};  // of the one that is open, if any
};

class Workspace {
public:
    Workspace(Scene scene, Services services) : scene_(std::move(scene)), services_(std::move(services)) {}

    [[nodiscard]] const Scene& scene() const { return scene_; }
    // Lets `change` edit a copy of the scene, and takes it. A new view or formula forgets the automatic values.
    // Throws InputError, and changes nothing, if the result is past a limit.
    void edit(const std::function<void(Scene&)>& change);
    // Shows `scene`, automatic values included, ending any motion. Throws as `edit` does.
    void replace(Scene scene);
    // The same for a scene that follows on from the last, as in a film. It ends nothing.
    void show(Scene scene) { commit(std::move(scene)); }
    // Takes another first scene, which leaves nothing to undo.
    void start_at(Scene scene) { scene_ = std::move(scene); }

    // The film on the timeline. It is another object after each change.
    [[nodiscard]] const std::shared_ptr<const Film>& shared_film() const { return film_; }
    [[nodiscard]] const Film& film() const { return *film_; }
    // As `edit` and `start_at`.
    void edit_film(const std::function<void(Film&)>& change);
    void start_with(std::shared_ptr<const Film> film) { film_ = std::move(film); }

    void undo();
    void redo();
    // Runs `work`; an InputError from it becomes a toast.
    void attempt(const std::function<void()>& work);

    // Goes there at once, ending any motion.
    void jump_to(const View& view);
    // Shows the whole set in the free area.
    void go_home();
    // Does so for a first scene that is at home, which leaves nothing to undo.
    void frame_first_view();
    // After the free area has changed from `before`: what lay in its middle does so again, and a whole set stays whole.
    void follow_free_area(const FreeArea& before);
    [[nodiscard]] bool at_home() const;
    // The view, but at home with the set in the picture's middle, as if there were no panels.
    [[nodiscard]] View unframed_view() const;
    // These take another formula, and keep the seed. A view that was at home, or is deeper than the new formula goes,
    // moves to that formula's home.
    void set_steps(const std::vector<Step>& steps);
    void set_typed(const TypedFormula& typed);
    // Shows the Julia set of `seed`; from the parameter plane it remembers the view.
    void set_seed(const Point& seed);
    // To the Julia set of the point under the cursor, or else of the centre; or back to the parameter plane.
    void toggle_julia();

    // Moves the view as the camera says, and ages the toasts. `now` is in seconds.
    void advance(double now);
    [[nodiscard]] double now() const { return now_; }
    void tell(Message message) { toasts_.add(std::move(message), now_); }
    // Has every field that holds a refused number show its value again. So do a new formula or scene, Home and undo.
    void dismiss_refusals() { ++dismissals_; }
    [[nodiscard]] uint64_t dismissals() const { return dismissals_; }

    // Counts the changes after which the picture has nothing to do with the last: another scene or formula, and Home.
    [[nodiscard]] uint64_t departures() const { return departures_; }
    // Counts one, as for a flight to another place.
    void depart() { ++departures_; }

    // The picture's size, never empty.
    [[nodiscard]] Size size() const { return framing_.size; }
    void resize(Size size) { framing_.size = size; }
    // What the panels leave of the picture.
    void set_free_area(const FreeArea& area) { framing_.area = area; }
    // The share of the picture's height that a film's frame takes: 1 unless the timeline is open.
    [[nodiscard]] double frame_share() const { return frame_share_; }
    // Gives the picture such a frame, or none. What the frame held, it still holds, and there is nothing to undo.
    void set_frame(std::optional<double> share);
    // What to show so that this view fills that frame.
    [[nodiscard]] View around_frame(View view) const;
    // What the frame holds of the scene's view.
    [[nodiscard]] View view_in_frame() const;
    // The scene with that view.
    [[nodiscard]] Scene scene_in_frame() const;
    // Where the pointer is, if it is over the picture and not over a panel.
    [[nodiscard]] std::optional<Vec2> cursor() const { return cursor_; }
    void point_to(std::optional<Vec2> cursor) { cursor_ = cursor; }

    // The point that the user has pinned an orbit to.
    std::optional<Point>& pin() { return pin_; }

    Camera& camera() { return camera_; }
    History& history() { return history_; }
    Layout& layout() { return layout_; }
    [[nodiscard]] const Toasts& toasts() const { return toasts_; }
    [[nodiscard]] const Services& services() const { return services_; }

private:
    struct Framing {
        Size size{1, 1};
        FreeArea area;
    };

    // `home` in the free area.
    View frame(const View& home);
    // Whether `view` is `home`, as it stands or framed.
    [[nodiscard]] bool is_framing_of(const View& view, const View& home) const;
    // Every change of the scene ends here.
    void commit(Scene scene);
    [[nodiscard]] UndoEntry present() const { return {scene_, parameter_view_, film_, frame_share_}; }
    void set_formula(const Formula& formula);
    // Makes the views, which were for a frame of `earlier_share`, fit the present one.
    void refit_views(double earlier_share);
    void halt();
    void return_to(std::optional<UndoEntry> moment);
    void apply(const Move& move);

    Scene scene_;
    std::optional<View> parameter_view_;  // where the user left the parameter plane for a Julia set
    std::shared_ptr<const Film> film_ = std::make_shared<const Film>();
    Services services_;
    History history_;
    Camera camera_;
    Toasts toasts_;
    Layout layout_;
    Framing framing_;
    Framing last_framing_;  // that a home was given
    std::optional<Vec2> cursor_;
    std::optional<Point> pin_;
    double frame_share_ = 1;
    double now_ = 0;
    uint64_t dismissals_ = 0;
    uint64_t departures_ = 0;
};

// How many decimal places tell a pixel of this view from the next.
int pixel_places(const View& view, Size size);

// True if, but for their seeds, they draw the same set: a typed z^2 + c is the built-in one.
bool same_iteration(const Formula& a, const Formula& b);

double deepest_zoom_log10(const Formula& formula);
// As many of the `doublings` as leave the view no deeper than the formula goes.
double allowed_doublings(const Formula& formula, const View& view, double doublings);

}  // namespace hadal
