#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hadal {

// The program is not on PATH.
struct MissingProgram : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Another program, started without a shell. It and its children are killed when this object ends, or this process
// does, however that happens. One thread uses it, but any may call `kill`.
class ChildProcess {
public:
    static constexpr std::size_t kept_bytes = std::size_t{16} << 20;

    struct Outcome {
        int status = 0;      // the exit status, or 128 plus the signal that ended it
        std::string output;  // the last `kept_bytes` at least
        std::string errors;  // likewise
        std::string signal;  // the name of the one that ended it, such as "Killed", if any did
    };

    // The first argument is the program, looked for on PATH. It runs in `folder`, if there is one. Throws
    // MissingProgram or std::system_error.
    explicit ChildProcess(const std::vector<std::string>& arguments, const std::string& folder = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    // Blocks until all is written to its input. False if it no longer reads: `wait` then tells why.
    [[nodiscard]] bool write(std::span<const std::byte> bytes);
    // Whether it has ended, in which case `wait` does not block.
    [[nodiscard]] bool ended();
    // Closes its input and blocks until it ends.
    Outcome wait();
    // Ends it at once, and so any `write` or `wait` in progress.
    void kill() const;

private:
    struct System;
    std::unique_ptr<System> system_;
};

// Adds to what a child has printed, and now and then drops all but the last `kept_bytes`.
inline void append_child_output(std::string& text, std::string_view more) {
    text += more;
    if (text.size() > 2 * ChildProcess::kept_bytes) text.erase(0, text.size() - ChildProcess::kept_bytes);
}

}  // namespace hadal
