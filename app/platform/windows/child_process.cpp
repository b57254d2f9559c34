#include "app/platform/child_process.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "app/platform/windows/command_line.hpp"
#include "render/system/task.hpp"
#include "render/system/windows/win32.hpp"

namespace hadal {
namespace {

constexpr DWORD pipe_bytes = 1 << 20;
constexpr UINT killed_status = 128 + 9;

// Beside Hadal or on PATH. Never in the working folder, and never a batch file, which a shell would run.
std::wstring find_program(const std::string& name) {
    const wchar_t* listed = _wgetenv(L"PATH");
    const std::wstring folders = program_path().parent_path().wstring() + L';' + (listed != nullptr ? listed : L"");
    std::wstring path(UNICODE_STRING_MAX_CHARS, 0);
    path.resize(SearchPathW(folders.c_str(), utf16(name + ".exe").c_str(), nullptr, static_cast<DWORD>(path.size()),
                            path.data(), nullptr));
    if (path.empty()) throw MissingProgram("the program " + name + " is not installed, or not on PATH");
    return path;
}

struct Pipe {
    explicit Pipe(bool to_child) {
        HANDLE read_end = nullptr;
        HANDLE write_end = nullptr;
        if (CreatePipe(&read_end, &write_end, nullptr, pipe_bytes) == 0) throw std::system_error(last_error(), "pipe");
        ours.reset(to_child ? write_end : read_end);
        theirs.reset(to_child ? read_end : write_end);
        SetHandleInformation(theirs.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    Handle ours, theirs;
};

// Its processes end when it is closed, which the end of this one also does.
Handle make_job() {
    Handle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

// The child inherits just `streams`, and not those of one that another thread is starting. It is in `job` from its
// creation, so there is no moment at which it could outlive this process.
Handle spawn(const std::vector<std::string>& arguments, const std::string& folder, std::array<HANDLE, 3> streams,
             HANDLE job) {
    const std::wstring program = find_program(arguments.at(0));
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &bytes);
    std::vector<std::byte> attributes(bytes);
    STARTUPINFOEXW start{};
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    start.StartupInfo.hStdInput = streams[0];
    start.StartupInfo.hStdOutput = streams[1];
    start.StartupInfo.hStdError = streams[2];
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &bytes);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr);
    PROCESS_INFORMATION child{};
    const bool started =
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, static_cast<void*>(&job),
                                  sizeof job, nullptr, nullptr) != 0 &&
        CreateProcessW(program.c_str(), command_line_of(arguments).data(), nullptr, nullptr, TRUE,
                       CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                       folder.empty() ? nullptr : utf16(folder).c_str(), &start.StartupInfo, &child) != 0;
    const std::error_code fault = last_error();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    if (!started) throw std::system_error(fault, "cannot start " + arguments[0]);
    CloseHandle(child.hThread);
    return Handle(child.hProcess);
}

// An unnamed pipe cannot be polled, so each has a task.
auto reading(Handle pipe) {
    return [source = std::shared_ptr<void>(std::move(pipe))](const std::stop_token& /*stop*/) {
        std::string text;
        std::array<char, 65536> buffer;
        for (DWORD count = 0; ReadFile(source.get(), buffer.data(), buffer.size(), &count, nullptr) != 0;)
            append_child_output(text, {buffer.data(), count});
        return text;
    };
}

}  // namespace

struct ChildProcess::System {
    Handle job, process, input;
    Task<std::string> output, errors;
    std::optional<Outcome> outcome{};
};

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, const std::string& folder) {
    Pipe input(true), output(false), errors(false);
    Handle job = make_job();
    Handle process =
        spawn(arguments, folder, {input.theirs.get(), output.theirs.get(), errors.theirs.get()}, job.get());
    system_ = std::make_unique<System>(System{std::move(job), std::move(process), std::move(input.ours),
                                              Task<std::string>(reading(std::move(output.ours))),
                                              Task<std::string>(reading(std::move(errors.ours)))});
}

ChildProcess::~ChildProcess() {
    kill();
    WaitForSingleObject(system_->process.get(), INFINITE);  // its files can be removed only then
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
        const auto count = static_cast<DWORD>(std::min<size_t>(bytes.size(), pipe_bytes));
        if (WriteFile(system_->input.get(), bytes.data(), count, &written, nullptr) == 0) return false;
    }
    return true;
}

bool ChildProcess::ended() { return WaitForSingleObject(system_->process.get(), 0) == WAIT_OBJECT_0; }

ChildProcess::Outcome ChildProcess::wait() {
    if (system_->outcome) return *system_->outcome;
    system_->input.reset();
    WaitForSingleObject(system_->process.get(), INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(system_->process.get(), &status);
    kill();  // what it started may keep the pipes open
    return system_->outcome.emplace(
        Outcome{static_cast<int>(status), system_->output.get(), system_->errors.get(), {}});
}

void ChildProcess::kill() const { TerminateJobObject(system_->job.get(), killed_status); }

}  // namespace hadal
