// Particular to Linux.
#include "render/engine/system_memory.hpp"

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

}  // namespace

size_t available_memory() {
    size_t bytes = number_in("/proc/meminfo", "MemAvailable:", unlimited / 1024) * 1024;

    // `ulimit -v` caps the address space.
    if (rlimit cap{}; getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) {
        const size_t taken = number_in("/proc/self/status", "VmSize:", 0) * 1024;
        bytes = std::min<size_t>(bytes, cap.rlim_cur - std::min<size_t>(cap.rlim_cur, taken));
    }

    // A container or a batch job has a limit on its control group, or on one above it.
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (!line.starts_with("0::/")) continue;
        for (std::filesystem::path group = line.substr(4);; group = group.parent_path()) {
            const std::filesystem::path folder = "/sys/fs/cgroup" / group;
            if (const size_t limit = number_in(folder / "memory.max", "", unlimited); limit != unlimited) {
                bytes = std::min(bytes, limit - std::min(limit, number_in(folder / "memory.stat", "anon", 0)));
            }
            if (group.empty()) break;
        }
    }
    return bytes;
}

}  // namespace hadal
