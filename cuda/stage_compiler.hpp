// Compiles the stages that come with source, in the background, and keeps the code on disk. Until that is ready, and
// wherever NVRTC is missing or fails, the built-in stage that they stand in for does the work.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "cuda/kernel_table.hpp"
#include "render/system/task.hpp"

namespace hadal {

// One thread uses it at a time, with the table's context current, and between slices.
class StageCompiler {
public:
    // Loaded code holds memory. Past so many, the stage that has gone unused for longest is unloaded and forgotten.
    static constexpr size_t most_loaded = 24;

    // `generation` is the card's, such as 90. With an empty `folder` nothing is kept.
    StageCompiler(KernelTable& kernels, int generation, std::filesystem::path folder)
        : kernels_(kernels), generation_(generation), folder_(std::move(folder)) {}

    // The key under which to run the stage now.
    std::string_view key_for(const StageCall& stage);
    // Tells it how long that took. Compiling cannot be cancelled, so it is begun only for a stage that is being used.
    void note_time(const StageCall& stage, double seconds);
    // Begins to compile one that is not yet in use, if few others are being compiled.
    void expect(const StageSource& source);
    // From now on, key_for compiles a stage first and waits for that.
    void await_all() { awaits_all_ = true; }

private:
    struct Entry {
        double seconds = 0;  // spent on the built-in stage
        bool requested = false;
        bool loaded = false;
        uint64_t last_use = 0;
    };

    // Nothing if there is no folder.
    [[nodiscard]] std::optional<std::filesystem::path> file_for(const std::string& text) const;
    void load(const std::string& key, const std::string& code);
    // The same for code that can be done without. False if there is none, or the driver refuses it.
    bool try_load(const std::string& key, const std::string& code);
    void load_kept(const StageSource& source);
    Entry& entry_for(const StageSource& source);
    void begin_compiling(const StageSource& source, Entry& entry);
    void collect();

    KernelTable& kernels_;
    int generation_;
    bool awaits_all_ = false;
    uint64_t uses_ = 0;
    std::filesystem::path folder_;
    std::map<std::string, Entry> entries_;            // by the source's key
    std::map<std::string, Task<std::string>> tasks_;  // likewise
};

}  // namespace hadal
