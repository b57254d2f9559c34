#include "cuda/stage_compiler.hpp"

#include <fmt/format.h>

#include <fstream>

#include "cuda/nvrtc.hpp"
#include "render/system/output_file.hpp"

#include "render/system/cache_folder.hpp"

namespace hadal {
namespace {

constexpr double seconds_before_compiling = 0.1;
constexpr size_t most_at_once = 3;
constexpr uintmax_t most_kept_bytes = 256 << 20;

void keep_code(const std::filesystem::path& file, const std::string& code) try {
    std::filesystem::create_directories(file.parent_path());
    save_text(file, code);
    trim_cache(file.parent_path(), file.extension(), most_kept_bytes);
} catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is then compiled again in the next run
}

}  // namespace

// The text holds the headers, so another version of Hadal has other files.
std::optional<std::filesystem::path> StageCompiler::file_for(const std::string& text) const {
    if (folder_.empty()) return std::nullopt;
    return folder_ /
           fmt::format("{:016x}-sm{}-cuda{}.cubin", std::hash<std::string>()(text), generation_, CUDA_VERSION);
}

void StageCompiler::load(const std::string& key, const std::string& code) {
    kernels_.load(key, code.c_str());
    entries_[key] = {.requested = true, .loaded = true, .last_use = ++uses_};

    std::map<uint64_t, std::string> loaded_by_use;
    for (const auto& [other, entry] : entries_) {
        if (entry.loaded) loaded_by_use[entry.last_use] = other;
    }
    if (loaded_by_use.size() <= most_loaded) return;
    kernels_.unload(loaded_by_use.begin()->second);
    entries_.erase(loaded_by_use.begin()->second);
}

bool StageCompiler::try_load(const std::string& key, const std::string& code) try {
    if (!code.empty()) load(key, code);
    return !code.empty();
} catch (const std::runtime_error&) {
    return false;
}

void StageCompiler::load_kept(const StageSource& source) {
    const auto file = file_for(with_stage_headers(source.text));
    std::ifstream stream(file.value_or(""), std::ios::binary);
    const std::string code(std::istreambuf_iterator<char>(stream), {});
    if (file && try_load(source.key, code)) mark_used(*file);
}

void StageCompiler::collect() {
    for (auto task = tasks_.begin(); task != tasks_.end();) {
        if (!task->second.ended()) {
            ++task;
            continue;
        }
        try_load(task->first, task->second.get());
        task = tasks_.erase(task);
    }
}

StageCompiler::Entry& StageCompiler::entry_for(const StageSource& source) {
    collect();
    const auto [found, is_new] = entries_.try_emplace(source.key);
    if (is_new) load_kept(source);
    found->second.last_use = ++uses_;
    return found->second;
}

std::string_view StageCompiler::key_for(const StageCall& stage) {
    if (!stage.source) return stage.key;
    Entry& entry = entry_for(*stage.source);
    if (stage.source->is_awaited && !entry.loaded)
        load(stage.source->key, compile_with_nvrtc(with_stage_headers(stage.source->text), generation_));
    if (awaits_all_ && !entry.requested) {
        begin_compiling(*stage.source, entry);
        for (const auto& [key, task] : tasks_) static_cast<void>(task.ended(std::chrono::hours(1)));
        collect();
    }
    return entry.loaded ? stage.source->key : stage.key;
}

void StageCompiler::note_time(const StageCall& stage, double seconds) {
    if (!stage.source) return;
    Entry& entry = entries_[stage.source->key];
    entry.seconds += seconds;
    if (entry.seconds >= seconds_before_compiling) begin_compiling(*stage.source, entry);
}

void StageCompiler::expect(const StageSource& source) { begin_compiling(source, entry_for(source)); }

void StageCompiler::begin_compiling(const StageSource& source, Entry& entry) {
    if (entry.requested || tasks_.size() == most_at_once) return;
    entry.requested = true;
    const std::string text = with_stage_headers(source.text);
    tasks_.try_emplace(source.key,
                       [text, file = file_for(text), generation = generation_](const std::stop_token& /*stop*/) {
                           try {
                               std::string code = compile_with_nvrtc(text, generation);
                               if (file) keep_code(*file, code);
                               return code;
                           } catch (const DeviceError&) {
                               return std::string();
                           }
                       });
}

}  // namespace hadal
