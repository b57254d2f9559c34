#pragma once

#include <map>
#include <mutex>

#include "cuda/driver.hpp"

namespace hadal {

// The kernels that one context has loaded, by key. Any thread may use it, with that context current.
class KernelTable {
public:
    struct Kernel {
        CUfunction function = nullptr;
        int resident_blocks = 0;  // that a multiprocessor holds at once, if they are a stage's
    };

    // Loads the built-in ones. Throws DeviceError if the program holds no code for this card.
    KernelTable();

    // `code` is a cubin that holds the kernel of this key.
    void load(const std::string& key, const void* code);
    // No such kernel may be running.
    void unload(const std::string& key);
    // Throws std::out_of_range if no module has it.
    Kernel find(std::string_view key);

private:
    struct Unload {
        void operator()(CUmodule module) const { driver().cuModuleUnload(module); }
    };

    using Module = std::unique_ptr<CUmod_st, Unload>;

    static Module module_of(const void* code);

    std::mutex mutex_;
    Module built_in_;
    std::map<std::string, Module, std::less<>> compiled_;  // by key
    std::map<std::string, Kernel, std::less<>> found_;
};

}  // namespace hadal
