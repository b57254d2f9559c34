#include "cuda/kernel_table.hpp"

#include "cuda/slice_launch.hpp"

// The build makes this of built_in_kernels.cu.
extern "C" const unsigned char hadal_built_in_kernels[];  // NOLINT(*-avoid-c-arrays)

namespace hadal {

KernelTable::KernelTable() : built_in_(module_of(&hadal_built_in_kernels[0])) {}

KernelTable::Module KernelTable::module_of(const void* code) {
    CUmodule module = nullptr;
    check_room(driver().cuModuleLoadData(&module, code), Side::backend, "loading kernels");
    return Module(module);
}

void KernelTable::load(const std::string& key, const void* code) {
    Module module = module_of(code);
    const std::scoped_lock lock(mutex_);
    compiled_.try_emplace(key, std::move(module));
}

void KernelTable::unload(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    found_.erase(key);
    compiled_.erase(key);
}

KernelTable::Kernel KernelTable::find(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = found_.find(key); known != found_.end()) return known->second;
    const std::string name = std::string("hadal_").append(key);
    const auto compiled = compiled_.find(key);
    const Module& module = compiled != compiled_.end() ? compiled->second : built_in_;
    Kernel kernel;
    const CUresult status = driver().cuModuleGetFunction(&kernel.function, module.get(), name.c_str());
    if (status == CUDA_ERROR_NOT_FOUND) throw unknown_kernel(key);
    check_room(status, Side::backend, "loading a kernel");
    check_room(driver().cuOccupancyMaxActiveBlocksPerMultiprocessor(&kernel.resident_blocks, kernel.function,
                                                                    stage_block_threads, 0),
               Side::backend, "sizing a slice");
    return found_[std::string(key)] = kernel;
}

}  // namespace hadal
