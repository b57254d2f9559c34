#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/platform/log.hpp"
#include "app/platform/process_setup.hpp"
#include "render/system/error.hpp"

namespace {

// Messages quote what the user gave, which may hold line ends or a terminal's control codes.
int report(const std::exception& error, int status) {
    std::string line = error.what();
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    hadal::log_line("hadal: " + line);
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace hadal;
    try {
        const std::vector<std::string> texts = set_up_process(argc, argv);
        std::vector<const char*> arguments(texts.size());
        std::ranges::transform(texts, arguments.begin(), [](const std::string& text) { return text.c_str(); });
        const std::vector<Command> subcommands{
            render_command(), video_command(), find_command(), info_command(), bench_command(),
        };
        run_command_line(explore_command(), subcommands, arguments);
        return 0;
    } catch (const InputError& error) {
        return report(error, 2);
    } catch (const std::bad_alloc&) {
        return report(std::runtime_error("out of memory"), 1);
    } catch (const std::exception& error) {
        return report(error, 1);
    }
}
