#pragma once

#include <string>
#include <string_view>

namespace hadal {

// A user's text for a message: in single quotes, and cut short if it is long.
inline std::string in_quotes(std::string_view text) {
    size_t shown = 40;  // bytes, less those of a character that would be cut in two
    while (shown > 0 && shown < text.size() && (text[shown] & 0xc0) == 0x80) --shown;
    return std::string("'").append(text.substr(0, shown)).append(text.size() > shown ? "...'" : "'");
}

}  // namespace hadal
