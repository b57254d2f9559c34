// The kernels are compiled on Linux, and get their arguments as bytes from a program that is compiled for Windows. This
// runs on Linux, and writes a source for Windows that asserts the sizes and alignments which it found.
#include <fstream>
#include <span>

#include "cuda/slice_launch.hpp"
#include "render/backend/built_in_kernels.hpp"

namespace {

// A member of one of the poisoned types could shrink into padding, and leave the whole as large as it was.
constexpr const char* preamble = R"(#include <bits/stdc++.h>
#pragma GCC poison long wchar_t
#include "cuda/slice_launch.hpp"
#include "render/backend/built_in_kernels.hpp"
using namespace hadal;
)";

template <class Type>
void write_assert(std::ostream& out, const char* name) {
    out << "static_assert(sizeof(" << name << ") == " << sizeof(Type) << " && alignof(" << name
        << ") == " << alignof(Type) << ");\n";
}

}  // namespace

int main(int argc, char** argv) {
    using namespace hadal;
    std::ofstream out(std::span(argv, argc).back());
    out << preamble;
#define HADAL_ASSERT_TYPE(key, ...) write_assert<__VA_ARGS__>(out, #__VA_ARGS__);
#define HADAL_ASSERT_STAGE(key, ...) HADAL_ASSERT_TYPE(key, __VA_ARGS__) HADAL_ASSERT_TYPE(key, __VA_ARGS__::State)
    HADAL_BUILT_IN_STAGES(HADAL_ASSERT_STAGE)
    HADAL_BUILT_IN_KERNELS(HADAL_ASSERT_TYPE)
    HADAL_ASSERT_TYPE(, SliceLaunch)
    HADAL_ASSERT_TYPE(, SliceResult)
    return out.flush() ? 0 : 1;
}
