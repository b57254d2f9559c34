#include "cuda/stage_compiler.hpp"

#include <fmt/core.h>

#include <fstream>

#include "cuda/nvrtc.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

constexpr double seconds_before_compiling = 0.1;

void keep_code(const std::filesystem::path& file, const std::string& code) try {
    std::filesystem::create_directories(file.parent_path());
    save_text(file, code);
} catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is then compiled again in the next run
}

}  // namespace

// The text holds the headers, so another version of Hadal has other files.
std::optional<std::filesystem::path> StageCompiler::file_for(const std::string& text) const {
    if (folder_.empty()) return std::nullopt;
    return folder_ /
           fmt::format("{:016x}-sm{}-cuda{}.cubin", std::hash<std::string>()(text), generation_, CUDA_VERSION);
}

void StageCompiler::load_kept(const StageSource& source, Entry& entry) {
    const auto file = file_for(with_stage_headers(source.text));
    std::ifstream stream(file.value_or(""), std::ios::binary);
    const std::string code(std::istreambuf_iterator<char>(stream), {});
    entry.loaded = entry.requested = !code.empty() && kernels_.try_load(code.c_str());
}

void StageCompiler::collect() {
    if (!task_ || !task_->ended()) return;
    const std::string code = task_->get();
    task_.reset();
    entries_[compiling_].loaded = !code.empty() && kernels_.try_load(code.c_str());
}

std::string_view StageCompiler::key_for(const StageCall& stage) {
    if (!stage.source) return stage.key;
    collect();
    const auto [found, is_new] = entries_.try_emplace(stage.source->key);
    if (is_new) load_kept(*stage.source, found->second);
    if (stage.source->is_awaited && !found->second.loaded) {
        kernels_.load(compile_with_nvrtc(with_stage_headers(stage.source->text), generation_).c_str());
        found->second.loaded = found->second.requested = true;
    }
    return found->second.loaded ? stage.source->key : stage.key;
}

void StageCompiler::note_time(const StageCall& stage, double seconds) {
    if (!stage.source) return;
    Entry& entry = entries_[stage.source->key];
    entry.seconds += seconds;
    if (entry.requested || entry.seconds < seconds_before_compiling || task_) return;
    entry.requested = true;
    compiling_ = stage.source->key;
    const std::string text = with_stage_headers(stage.source->text);
    task_.emplace([text, file = file_for(text), generation = generation_](const std::stop_token& /*stop*/) {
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
