#include "render/system/memory_limit.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

namespace hadal {
namespace {

constexpr size_t unlimited = std::numeric_limits<size_t>::max();

// The number after the word `key`, or the first one if there is no key.
size_t number_in(const std::filesystem::path& path, std::string_view key, size_t otherwise) {
    std::ifstream file(path);
    for (std::string word; !key.empty() && file >> word && word != key;) {
    }
    size_t number = 0;
    return file >> number ? number : otherwise;
}

// Where a version of Linux's control groups keeps its figures.
struct GroupFiles {
    const char* mount;
    const char* limit;
    const char* used;  // the key in memory.stat of what cannot be reclaimed, as cached files can
};
constexpr GroupFiles version_1{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"};
constexpr GroupFiles version_2{"sys/fs/cgroup", "memory.max", "anon"};

// A container or a batch job has a limit on its control group, or on one above it. A container may see its own group
// as the top one.
size_t room_in_group(const std::filesystem::path& root, const GroupFiles& files, std::filesystem::path group) {
    size_t bytes = unlimited;
    for (;; group = group.parent_path()) {
        const std::filesystem::path folder = root / files.mount / group;
        const size_t limit = number_in(folder / files.limit, "", unlimited);
        bytes = std::min(bytes, limit - std::min(limit, number_in(folder / "memory.stat", files.used, 0)));
        if (group.empty()) return bytes;
    }
}

}  // namespace

size_t available_memory(const std::string& root) {
    const std::filesystem::path proc = std::filesystem::path(root) / "proc";
    size_t bytes = number_in(proc / "meminfo", "MemAvailable:", unlimited / 2048) * 1024;

    // `ulimit -v` caps the address space.
    if (rlimit cap{}; getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        const size_t taken = number_in(proc / "self/status", "VmSize:", 0) * 1024;
        bytes = std::min<size_t>(bytes, cap.rlim_cur - std::min<size_t>(cap.rlim_cur, taken));
    }

    // Each line is "number:controllers:group". Version 2 names no controllers.
    std::ifstream groups(proc / "self/cgroup");
    for (std::string number, controllers, group;
         std::getline(std::getline(std::getline(groups, number, ':'), controllers, ':'), group);) {
        if (!controllers.empty() && controllers.find("memory") == std::string::npos) continue;
        const GroupFiles& files = controllers.empty() ? version_2 : version_1;
        bytes = std::min(bytes, room_in_group(root, files, std::filesystem::path(group).relative_path()));
    }
    return bytes;
}

}  // namespace hadal
