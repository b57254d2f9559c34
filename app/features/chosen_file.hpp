// Saving under a name from the desktop's dialog.
#pragma once

#include "app/features/io_queue.hpp"
#include "app/features/report.hpp"

namespace hadal {

// Has `write` save the file, and says how that went. `missing_ending` is what the `chosen` name lacks, if anything.
inline void save_chosen_file(IoQueue& io_queue, Workspace& workspace, std::filesystem::path chosen,
                             const std::string& missing_ending,
                             std::function<void(const std::filesystem::path&)> write) {
    chosen += missing_ending;
    io_queue.post("Not saved",
                  [&workspace, path = std::move(chosen), is_bare = !missing_ending.empty(), write = std::move(write)] {
                      // The dialog asked about replacing only the name that was typed.
                      if (is_bare && std::filesystem::exists(path))
                          throw InputError(path.string() + " exists; give that whole name to replace it");
                      write(path);
                      return [&workspace, path] { report(workspace, {Tone::success, "Saved " + path.string()}); };
                  });
}

}  // namespace hadal
