#include "render/io/own_folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/new_file.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

// The name itself is inside the file, so the file's name keeps only what is safe on every file system.
std::string file_stem(std::string_view name) {
    constexpr size_t longest = 60;
    std::string stem;
    for (const char c : name.substr(0, longest)) {
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) {
            stem += c;
        } else if (!stem.empty() && stem.back() != '-') {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem;
}

// Windows takes these for devices, whatever ending follows.
bool is_device_name(const std::string& stem) {
    const std::string name = lower_case(stem);
    const bool is_port =
        name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) && name[3] >= '0' && name[3] <= '9';
    return is_port || name == "con" || name == "prn" || name == "aux" || name == "nul";
}

}  // namespace

std::vector<std::string> read_own_files(const fs::path& folder, const std::function<void(const fs::path&)>& read) {
    std::vector<std::string> faults;
    std::vector<fs::path> paths;
    std::error_code fault;
    for (fs::directory_iterator entry(folder, fault); !fault && entry != fs::directory_iterator();
         entry.increment(fault)) {
        const fs::path& path = entry->path();
        if (same_name(path.extension().string(), ".toml") && !path.filename().string().starts_with('.')) {
            paths.push_back(path);
        }
    }
    if (fault && fault != std::errc::no_such_file_or_directory) {
        faults.push_back(fmt::format("{}: {}", folder.string(), fault.message()));
    }
    std::ranges::sort(paths, {}, &fs::path::stem);
    for (const fs::path& path : paths) {
        try {
            read(path);
        } catch (const InputError& error) {
            faults.emplace_back(error.what());
        }
    }
    return faults;
}

std::string free_name(const std::string& wanted, const std::function<bool(std::string_view)>& is_taken) {
    std::string name = wanted;
    for (int number = 2; is_taken(name); ++number) name = fmt::format("{} {}", wanted, number);
    return name;
}

fs::path write_own_file(const fs::path& folder, std::string_view name, std::string_view kind, std::string_view text) {
    std::string stem = file_stem(name);
    if (is_device_name(stem)) stem.append("-").append(kind);
    return write_new_file(folder, stem.empty() ? kind : stem, ".toml", [&](OutputFile& file) { file.write(text); });
}

}  // namespace hadal
