#include "app/cli/command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cerrno>
#include <sstream>

#include "render/io/text.hpp"

namespace hadal {
namespace {

void add_option(CLI::App& app, const Option& option) {
    if (option.values.empty()) {
        app.add_flag_callback(option.names, [&option] { option.take({}); }, option.help);
        return;
    }
    const int count = 1 + static_cast<int>(std::ranges::count(option.values, ' '));
    const auto take = [&option, count](const CLI::results_t& words) {
        if (!option.repeats && std::ssize(words) != count) throw InputError(option.names + " needs " + option.values);
        with_context(option.names, [&] { option.take(words); });
        return true;
    };
    CLI::Option* added = app.add_option(option.names, take, option.help)->type_size(count)->required(option.required);
    if (added->nonpositional()) added->type_name(option.values)->take_last();
    if (option.repeats) added->take_all();
    if (option.repeats && !added->nonpositional()) added->expected(1, -1)->allow_extra_args();
}

void add_options(CLI::App& app, const Command& command) {
    for (const Option& option : command.options) add_option(app, option);
}

}  // namespace

void run_command_line(const Command& root, std::span<const Command> subcommands, std::vector<const char*> arguments) {
    CLI::App app(root.description, root.name);
    app.get_formatter()->column_width(34);
    app.set_version_flag("--version", "Hadal " HADAL_VERSION);
    app.require_subcommand(0, 1);
    add_options(app, root);
    for (const Command& command : subcommands) {
        add_options(*app.add_subcommand(command.name, command.description), command);
    }

    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        print_result(text.str());
        return;
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + " (see --help)");
    }

    const auto chosen = std::ranges::find_if(subcommands, [&](const Command& c) { return app.got_subcommand(c.name); });
    if (chosen == subcommands.end()) {
        root.run();
    } else if (app.parse_order().empty()) {
        chosen->run();
    } else {
        throw InputError(app.parse_order().front()->get_name() + " must come after '" + chosen->name + "'");
    }
}

void print_result(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

}  // namespace hadal
