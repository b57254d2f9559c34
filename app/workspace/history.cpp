#include "app/workspace/history.hpp"

namespace hadal {

void History::leave(const UndoEntry& present) {
    in_step_ = true;
    future_.clear();
    past_.push_back(present);
    size_t kept = 0;
    size_t keyframes = 0;
    const Film* newer = nullptr;
    for (auto entry = past_.rbegin(); entry != past_.rend() && kept < most_steps; ++entry, ++kept) {
        if (entry->film && entry->film.get() != newer) keyframes += entry->film->keyframes.size();
        if (keyframes > most_keyframes) break;
        newer = entry->film.get();
    }
    past_.erase(past_.begin(), past_.end() - static_cast<ptrdiff_t>(kept));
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
