#include "render/system/cache_folder.hpp"

#include <functional>
#include <map>

namespace hadal {

namespace fs = std::filesystem;

void mark_used(const fs::path& file) {
    std::error_code fault;
    fs::last_write_time(file, fs::file_time_type::clock::now(), fault);
}

void trim_cache(const fs::path& folder, const fs::path& ending, uintmax_t most_bytes) {
    std::error_code fault;
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, fault)) {
        if (entry.path().extension() == ending) newest_first.emplace(entry.last_write_time(fault), entry.path());
    }
    uintmax_t total = 0;
    for (const auto& [used, file] : newest_first) {
        const uintmax_t bytes = fs::file_size(file, fault);
        if (fault) continue;
        total += bytes;
        if (total > most_bytes) fs::remove(file, fault);
    }
}

}  // namespace hadal
