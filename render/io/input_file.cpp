#include "render/io/input_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>

#include "render/system/error.hpp"

namespace hadal {

std::string read_text(std::FILE* file) {
    std::string text;
    std::array<char, 65536> block{};
    while (const size_t count = std::fread(block.data(), 1, block.size(), file)) {
        text.append(block.data(), count);
        if (text.size() > max_text_size) throw InputError(fmt::format("over {} bytes long", max_text_size));
    }
    if (std::ferror(file) != 0) throw InputError(std::generic_category().message(errno));
    return text;
}

}  // namespace hadal
