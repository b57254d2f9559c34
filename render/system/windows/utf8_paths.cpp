// libstdc++ 12.2 writes a path as UTF-8, but reads narrow text into one as Latin-1. cmake/windows.cmake has the linker
// put this in place of the function that it reads with.
#include <codecvt>

namespace hadal {

std::codecvt_base::result read_utf8(const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
                                    const char*& from_next, wchar_t* to, wchar_t* to_end,
                                    wchar_t*& to_next) __asm__("__wrap_" HADAL_NARROW_READER);

std::codecvt_base::result read_utf8(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                    const char* from_end, const char*& from_next, wchar_t* to, wchar_t* to_end,
                                    wchar_t*& to_next) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end, to_next);
}

}  // namespace hadal
