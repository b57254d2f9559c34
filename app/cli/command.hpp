// A subcommand as plain data, so that only one file compiles the parser.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace hadal {

using Words = std::span<const std::string>;

struct Option {
    std::string names;   // "--size", "-o,--output", or "FILE" for one that is known by its position
    std::string values;  // a word for each value that follows, such as "RE IM"; none for a switch
    std::string help;
    // Called once if the option is given, with its last values. An InputError from it gets the option's name.
    std::function<void(Words)> take;
    bool required = false;
    bool repeats = false;  // `take` then gets the values of every use, in order
};

// The options write into state that `run` keeps alive.
struct Command {
    std::string name;
    std::string description;
    std::vector<Option> options;
    std::function<void()> run;
};

// Runs the subcommand that `arguments` name, or else `root`, or prints the help that they ask for. The first argument
// is the program's name. Bad usage is an InputError.
void run_command_line(const Command& root, std::span<const Command> subcommands, std::vector<const char*> arguments);

// Writes a result to standard output, and throws if that fails.
void print_result(std::string_view text);

}  // namespace hadal
