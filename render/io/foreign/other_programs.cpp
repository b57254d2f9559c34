#include "render/io/foreign/other_programs.hpp"

#include <algorithm>
#include <array>

#include "render/io/lines.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

// A file has all the `signs`, in lower case and without spaces. A line feed before one ties it to a line's start.
struct UnreadFormat {
    std::string_view title;
    std::array<std::string_view, 4> signs;
};

constexpr auto unread_formats = std::to_array<UnreadFormat>({
    {"a Gnofract 4D parameter file", {"\ngnofract4dparameterfile"}},
    {"a XaoS position or animation file", {"\n(initstate)"}},
    {"a XaoS position or animation file", {"\n(view", "\n(formula'"}},
    {"an Imagina location", {"\nformula:", "\nlocation:\n", "\nre:", "\nsize:"}},
    {"a Fractadyne location", {"\napp=fractadyne"}},
    {"a Fractadyne location", {"\nupp_log2="}},
    {"a rust-fractal location", {"\nreal=\"", "\nimag=\"", "\nzoom=\""}},
    {"an Ultra Fractal parameter file", {"\nfractal:", "\nmapping:", "center="}},
});

}  // namespace

std::string_view unread_format_of(std::string_view bytes) {
    if (bytes.starts_with("\xffIMPV\r\n")) return "an Imagina location";
    if (bytes.starts_with("):skrahS")) return "a FractalShark location";
    std::string text = std::string("\n") + lower_case(tidied(bytes));
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    const auto has = [&](std::string_view sign) { return text.find(sign) != std::string::npos; };
    for (const UnreadFormat& format : unread_formats) {
        if (std::ranges::all_of(format.signs, has)) return format.title;
    }
    return {};
}

}  // namespace hadal
