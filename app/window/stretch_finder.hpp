// Works out the automatic stretch on a thread of its own. The object belongs to the main thread.
#pragma once

#include <future>
#include <memory>
#include <vector>

#include "app/window/workspace.hpp"

namespace hadal {

struct BuildControl;

class StretchFinder {
public:
    StretchFinder() = default;
    StretchFinder(const StretchFinder&) = delete;
    StretchFinder(StretchFinder&&) = delete;
    StretchFinder& operator=(const StretchFinder&) = delete;
    StretchFinder& operator=(StretchFinder&&) = delete;
    ~StretchFinder() { cancel(); }

    // Replaces the search in progress, if there is one.
    void start(const View& view, const Formula& formula, uint64_t limit);
    // Returns at once; the thread ends soon after.
    void cancel();
    // Applies a stretch that has been found, or cancels the search if the scene has left it behind.
    void update(Workspace& workspace);
    // Of the orbit so far, while a search is in progress.
    [[nodiscard]] std::optional<double> steps() const;

private:
    struct Search {
        View view;
        Formula formula;
        std::shared_ptr<BuildControl> control;
        std::future<Stretch> result;  // its destructor waits for the thread
    };

    std::optional<Search> search_;
    std::vector<std::future<Stretch>> cancelled_;
};

}  // namespace hadal
