// Undo and redo. The changes between two calls of `end_step` are one step.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "render/film/film.hpp"

namespace hadal {

struct UndoEntry {
    Scene scene;
    std::optional<View> parameter_view;  // where the user left the parameter plane for a Julia set
    std::shared_ptr<const Film> film{};
    double frame_share = 1;  // that the views were for
};

class History {
public:
    static constexpr size_t most_steps = 1000;
    static constexpr size_t most_keyframes = 50'000;  // in all, since each change of a film copies them

    // Begins a step; call it just before a change that is not in one.
    void leave(const UndoEntry& present);
    void end_step() { in_step_ = false; }
    void resume_step() { in_step_ = true; }
    [[nodiscard]] bool in_step() const { return in_step_; }

    [[nodiscard]] bool can_undo() const { return !past_.empty(); }
    [[nodiscard]] bool can_redo() const { return !future_.empty(); }
    // These return where to go, if anywhere. A step that ended where it began is passed over.
    std::optional<UndoEntry> undo(const UndoEntry& present) { return travel(past_, future_, present); }
    std::optional<UndoEntry> redo(const UndoEntry& present) { return travel(future_, past_, present); }

private:
    std::optional<UndoEntry> travel(std::deque<UndoEntry>& from, std::deque<UndoEntry>& to, const UndoEntry& present);

    std::deque<UndoEntry> past_;    // the nearest last
    std::deque<UndoEntry> future_;  // the nearest last
    bool in_step_ = false;
};

}  // namespace hadal
