#include "app/platform/restart.hpp"

#include <cstdlib>

#include "app/platform/windows/command_line.hpp"
#include "render/system/output_file.hpp"
#include "render/system/windows/win32.hpp"

namespace hadal {

void restart_program(const std::string& file_text, std::vector<std::string> options) {
    const std::filesystem::path file = std::filesystem::temp_directory_path() / "hadal-restart.toml";
    save_text(file, file_text);
    options.insert(options.begin(), {program_path().string(), file.string()});
    STARTUPINFOW start{};
    start.cb = sizeof start;
    PROCESS_INFORMATION next{};
    if (CreateProcessW(program_path().c_str(), command_line_of(options).data(), nullptr, nullptr, FALSE, 0, nullptr,
                       nullptr, &start, &next) == 0)
        throw std::system_error(last_error(), "cannot start again");
    TerminateProcess(GetCurrentProcess(), 1);  // an ordinary exit would wait for the driver
    std::abort();
}

}  // namespace hadal
