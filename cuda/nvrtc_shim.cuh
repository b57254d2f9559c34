// NVRTC has no standard library. This is the little of it that the stages use, in place of <cmath>, <concepts>,
// <cstddef>, <cstdint>, <cstring> and <type_traits>.
#pragma once

using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
#define UINT32_MAX 0xffffffffU

namespace std {

template <class A, class B>
constexpr bool is_same_v = false;
template <class A>
constexpr bool is_same_v<A, A> = true;
template <class A, class B>
concept same_as = is_same_v<A, B>;

template <bool First, class A, class B>
struct conditional {
    using type = A;
};
template <class A, class B>
struct conditional<false, A, B> {
    using type = B;
};
template <bool First, class A, class B>
using conditional_t = typename conditional<First, A, B>::type;

using ::abs;
using ::exp2;
using ::floor;
using ::log10;
using ::log2;
using ::sqrt;

}  // namespace std
