// The explorer on a device that fails as CUDA would. It takes the scene options and --size.
#include <atomic>

#include "app/cli/common_options.hpp"
#include "app/cli/scene_options.hpp"
#include "app/window/failover.hpp"
#include "cuda/cuda_backend.hpp"
#include "render/cpu/cpu_backend.hpp"

namespace hadal {
namespace {

struct Fault {
    std::filesystem::path trigger;  // calls count only while this exists
    int good_calls = 0;
    bool of_memory = false;  // one allocation fails, and the device stays usable
};

class FailingBackend final : public Backend {
public:
    explicit FailingBackend(Fault fault) : fault_(std::move(fault)) {}

    [[nodiscard]] std::string name() const override { return "Failing device"; }
    [[nodiscard]] bool has_fast_fp64() const override { return cpu_->has_fast_fp64(); }
    [[nodiscard]] bool shares_host_memory() const override { return false; }
    [[nodiscard]] uint32_t most_suspended() const override { return cpu_->most_suspended(); }

    Array<std::byte> allocate_bytes(size_t bytes, Side side) override {
        if (fault_.of_memory && count_call() == fault_.good_calls) throw CudaError("out of memory");
        return alive().allocate_bytes(bytes, side);
    }
    void copy_bytes(void* to, const void* from, size_t bytes) override { alive().copy_bytes(to, from, bytes); }
    void clear_bytes(void* memory, size_t bytes) override { alive().clear_bytes(memory, bytes); }
    SliceResult run(const AnyStage& stage, const Flow& flow) override { return alive().run(stage, flow); }
    void apply(const AnyKernel& kernel, Size cells) override { alive().apply(kernel, cells); }

private:
    // This call's number from 0, or -1 before the trigger.
    int count_call() { return std::filesystem::exists(fault_.trigger) ? calls_++ : -1; }

    Backend& alive() {
        if (!fault_.of_memory && count_call() >= fault_.good_calls) throw CudaError("the device is lost");
        return *cpu_;
    }

    Fault fault_;
    std::atomic<int> calls_ = 0;
    std::unique_ptr<Backend> cpu_ = make_cpu_backend();
};

}  // namespace
}  // namespace hadal

int main(int argc, char** argv) {
    using namespace hadal;
    SceneOptions scene;
    ExplorerOptions options;
    Fault fault;
    const auto run = [&] {
        options.scene = scene_of(scene);
        options.recall = Recall::last_view;
        Window window(options.size);
        run_with_failover(window, {std::make_unique<FailingBackend>(fault), false, ""}, options);
    };
    Command command{"failing_explorer", "The explorer on a device that fails", {}, run};
    command.options = {
        {"--trigger", "FILE", "Count calls once it exists", [&](Words words) { fault.trigger = words[0]; }},
        {"--after", "N", "Calls that succeed", [&](Words words) { fault.good_calls = std::stoi(words[0]); }},
        {"--memory", "", "Fail one allocation only", [&](Words /*words*/) { fault.of_memory = true; }},
    };
    add_scene_options(command, scene);
    add_size_option(command, options.size);
    run_command_line(command, {}, {argv, argv + argc});
}
