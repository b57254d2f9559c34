#include "app/video/work_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "render/io/files.hpp"
#include "render/io/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view segment_prefix = "hadal-segment-";
constexpr std::string_view scene_name = "hadal-video.toml";
constexpr std::string_view lock_name = "hadal-video.lock";

fs::path folder_for(const fs::path& output) { return output.string() + ".work"; }

// FNV-1a, which unlike std::hash is the same on every machine.
uint64_t hash_of(std::string_view text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char letter : text) hash = (hash ^ letter) * 0x100000001b3;
    return hash;
}

// The line of `was` at which `now` first differs from it.
std::string first_difference(std::string_view was, std::string_view now) {
    const size_t at = std::ranges::mismatch(was, now).in1 - was.begin();
    const size_t start = was.substr(0, at).rfind('\n') + 1;
    return std::string(was.substr(start, std::min<size_t>(was.find('\n', at) - start, 60)));
}

}  // namespace

std::optional<Scene> unfinished_scene(const fs::path& output) try {
    return open_scene(folder_for(output) / scene_name);
} catch (const InputError&) {
    return std::nullopt;
}

Draft::Draft(const fs::path& folder, std::string_view ending) : path_(draft_name(folder, ending)) {}

Draft::~Draft() { unlink(path_.c_str()); }

void Draft::publish(const fs::path& target) const {
    const File file(std::fopen(path_.c_str(), "rbe"));
    std::error_code fault;
    if (const fs::file_status earlier = fs::status(target, fault); fs::exists(earlier)) {
        fs::permissions(path_, earlier.permissions(), fault);
    }
    if (!file || fsync(fileno(file.get())) != 0 || std::rename(path_.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        throw std::system_error(cause, std::generic_category(), "cannot write " + target.string());
    }
}

WorkFolder::WorkFolder(const fs::path& output, const Video& video, Use use) : path_(folder_for(output)), use_(use) {
    const std::string description = describe(video);
    stem_ = fmt::format("{}{:016x}-", segment_prefix, hash_of(description));
    std::error_code fault;
    fs::create_directory(path_, fault);
    if (fault) throw InputError(fmt::format("cannot make the folder {}: {}", path_.string(), fault.message()));
    lock();
    if (use == Use::restart) {
        remove_segments();
        fs::remove(path_ / scene_name);
    }
    try {
        adopt(description);
    } catch (const std::system_error&) {
        tidy();
        throw;
    }
}

WorkFolder::~WorkFolder() { tidy(); }

void WorkFolder::tidy() {
    if (use_ == Use::share) return;
    remove_all(draft_prefix);
    if (!files(segment_prefix).empty()) return;
    unlink((path_ / scene_name).c_str());
    unlink((path_ / lock_name).c_str());
    lock_.reset();         // NFS keeps an open file in its folder
    rmdir(path_.c_str());  // it stays if someone has put other files there
}

void WorkFolder::lock() {
    lock_.reset(std::fopen((path_ / lock_name).c_str(), "a+e"));
    if (!lock_) {
        const std::string cause = std::generic_category().message(errno);
        throw InputError(fmt::format("cannot write in {}: {}", path_.string(), cause));
    }
    // Any other failure means a file system without locks, as on some clusters.
    if (flock(fileno(lock_.get()), (use_ == Use::share ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw InputError(fmt::format("another run is still working in {}", path_.string()));
    }
}

void WorkFolder::adopt(const std::string& description) const {
    const auto refusal = [&](const std::string& sign) {
        return OtherVideo(
            fmt::format("{} holds part of a video with another scene or other settings ({})", path_.string(), sign));
    };
    for (const fs::path& segment : files(segment_prefix)) {
        const std::string name = segment.filename().string();
        if (!name.starts_with(stem_) && !fs::exists(path_ / scene_name)) throw refusal(name);
    }
    OutputFile file(path_ / scene_name);
    file.write(description);
    if (file.commit_as_new(path_ / scene_name)) return;
    const std::string found = read_text(open_input(path_ / scene_name).get());
    if (found != description) throw refusal("it has \"" + first_difference(found, description) + '"');
}

fs::path WorkFolder::segment(FrameRange frames) const {
    return path_ / fmt::format("{}{:07}-{:07}", stem_, frames.first, frames.end - 1);
}

void WorkFolder::remove_segments() const { remove_all(segment_prefix); }

std::vector<fs::path> WorkFolder::files(std::string_view prefix) const {
    std::vector<fs::path> found;
    std::error_code fault;
    for (fs::directory_iterator entry(path_, fault), end; entry != end; entry.increment(fault)) {
        if (entry->path().filename().string().starts_with(prefix)) found.push_back(entry->path());
    }
    return found;
}

void WorkFolder::remove_all(std::string_view prefix) const {
    for (const fs::path& file : files(prefix)) unlink(file.c_str());
}

}  // namespace hadal
