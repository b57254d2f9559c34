// What each number in a post stands for, by the words and the other numbers round it.
#pragma once

#include "render/io/scene/post_tokens.hpp"

namespace hadal {

enum class PostQuantity : uint8_t {
    unknown,
    re,
    im,
    zoom,
    radius,
    height,  // or a size or a diameter
    width,
    scale,  // a zoom or a size: the post does not say which
    limit,
};

struct PostValue {
    PostQuantity quantity = PostQuantity::unknown;
    PostToken number;     // with all its digits, if they were wrapped or grouped
    std::string label{};  // the word that names it, if any
    bool stated = false;  // by a colon, an equals sign or a heading, and not just in passing
    bool ends_post = false;
};

// Every number, in order. Throws InputError, naming the line, where it cannot tell how to read one that matters.
std::vector<PostValue> values_of_post(std::vector<PostToken> tokens);

[[noreturn]] void refuse_number(const PostToken& number, std::string_view reason);

}  // namespace hadal
