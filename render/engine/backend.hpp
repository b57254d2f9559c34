#pragma once

#include <string>

#include "render/engine/memory.hpp"

namespace hadal {

enum class Precision : uint8_t { automatic, fp32, fp64 };

class Backend {
public:
    virtual ~Backend() = default;
    // Such as "NVIDIA H100" or "CPU, 16 threads, AVX-512".
    [[nodiscard]] virtual std::string name() const = 0;
    // Uninitialised. Arrays on Side::host are the ones that the back end copies to fastest.
    template <class T>
    Array<T> allocate(size_t count, Side side);
};

}  // namespace hadal
