#include "app/workspace/history.hpp"

namespace hadal {

void History::leave(const UndoEntry& present) {
    in_step_ = true;
    future_.clear();
    past_.push_back(present);
    if (past_.size() > most_steps) past_.pop_front();
}

std::optional<UndoEntry> History::travel(std::deque<UndoEntry>& from, std::deque<UndoEntry>& to,
                                         const UndoEntry& present) {
    end_step();
    while (!from.empty() && from.back().scene == present.scene && from.back().film == present.film) from.pop_back();
    if (from.empty()) return std::nullopt;
    UndoEntry next = std::move(from.back());
    from.pop_back();
    to.push_back(present);
    return next;
}

}  // namespace hadal
