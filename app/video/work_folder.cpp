#include "app/video/work_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/film/film_file.hpp"
#include "render/io/input_file.hpp"
#include "render/system/output_file.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view segment_prefix = "hadal-segment-";
constexpr std::string_view film_name = "hadal-video.toml";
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

std::optional<Film> unfinished_film(const fs::path& output) try {
    return open_film(folder_for(output) / film_name);
} catch (const InputError&) {
    return std::nullopt;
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
        fs::remove(path_ / film_name);
    }
    try {
        store_or_match(description);
    } catch (const std::system_error&) {
        clean_up();
        throw;
    }
}

WorkFolder::~WorkFolder() { clean_up(); }

void WorkFolder::clean_up() {
    if (use_ == Use::share) return;
    remove_all(draft_prefix);
    if (!files(segment_prefix).empty()) return;
    std::error_code fault;
    fs::remove(path_ / film_name, fault);
    fs::remove(path_ / lock_name, fault);
    lock_.reset();                                                // NFS keeps an open file in its folder
    if (!fs::is_symlink(path_, fault)) fs::remove(path_, fault);  // it stays if someone has put other files there
}

void WorkFolder::lock() try {
    lock_ = try_lock_file(path_ / lock_name, use_ == Use::share ? LockMode::shared : LockMode::exclusive);
    if (!lock_) throw InputError(fmt::format("another run is still working in {}", path_.string()));
} catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot write in {}: {}", path_.string(), error.code().message()));
}

void WorkFolder::store_or_match(const std::string& description) const {
    const auto refusal = [&](const std::string& sign) {
        return OtherVideo(
            fmt::format("{} holds part of a video with another scene or other settings ({})", path_.string(), sign));
    };
    for (const fs::path& segment : files(segment_prefix)) {
        const std::string name = segment.filename().string();
        if (!name.starts_with(stem_) && !fs::exists(path_ / film_name)) throw refusal(name);
    }
    OutputFile file(path_ / film_name);
    file.write(description);
    if (file.commit_as_new(path_ / film_name)) return;
    const std::string found = read_text(open_input(path_ / film_name).get());
    if (found.starts_with("# Motion: "))
        throw OtherVideo(path_.string() + " holds part of a video by Hadal 0.2.0, which must start again");
    if (found != description) throw refusal("it has \"" + first_difference(found, description) + '"');
}

fs::path WorkFolder::segment(FrameRange frames) const {
    return path_ / fmt::format("{}{:07}-{:07}", stem_, frames.first, frames.end - 1);
}

fs::path WorkFolder::temporary(std::string_view name) const { return path_ / fmt::format("{}{}", draft_prefix, name); }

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
    std::error_code fault;
    for (const fs::path& file : files(prefix)) fs::remove(file, fault);
}

}  // namespace hadal
