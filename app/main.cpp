#include <algorithm>
#include <csignal>
#include <cstdio>

#include "app/cli/commands.hpp"
#include "render/math/error.hpp"

namespace {

// Messages quote what the user gave, which may hold line ends or a terminal's control codes.
int report(const std::exception& error, int status) {
    std::string line = error.what();
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    std::fprintf(stderr, "hadal: %s\n", line.c_str());
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace hadal;
    std::signal(SIGXFSZ, SIG_IGN);  // a write past the file size limit then fails like any other
    try {
        const std::vector<Command> subcommands{
            render_command(), video_command(), find_command(), info_command(), bench_command(),
        };
        run_command_line(explore_command(), subcommands, {argv, argv + argc});
        return 0;
    } catch (const InputError& error) {
        return report(error, 2);
    } catch (const std::exception& error) {
        return report(error, 1);
    }
}
