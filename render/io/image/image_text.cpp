#include "render/io/image/image_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "render/system/error.hpp"

namespace hadal {

bool is_parameter_comment(std::string_view comment) {
    constexpr std::array signs{"Zoom: ", "\nIm: ", "fraktaler-3", "location.real", "location.zoom", "[location]"};
    return std::ranges::any_of(signs, [&](const char* sign) { return comment.find(sign) != std::string_view::npos; });
}

void refuse_bare_image(std::string_view format) {
    throw InputError(fmt::format("this {} holds no Hadal scene, nor one of Kalles Fraktaler or Fraktaler 3", format));
}

}  // namespace hadal
