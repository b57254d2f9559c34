#include "render/io/lines.hpp"

#include <fmt/format.h>

namespace hadal {

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string tidied(std::string_view text) {
    std::string result(text.substr(0, text.find_last_not_of('\x1a') + 1));  // DOS's mark for the end of a file
    for (const auto& [from, to] :
         {std::pair{"\ufeff", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}, {"\n```", "\n#``"}}) {
        result = replaced(result, from, to);
    }
    if (result.starts_with("```")) result[0] = '#';
    return result;
}

std::string_view without_dos_padding(std::string_view text) {
    return text.substr(0, std::min(text.find('\x1a'), text.find_last_not_of('\0') + 1));
}

std::string_view trimmed(std::string_view text, std::string_view edge) {
    text = text.substr(0, text.find_last_not_of(edge) + 1);
    return text.empty() ? text : text.substr(text.find_first_not_of(edge));
}

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators) {
    constexpr size_t most = 1'000'000;
    std::vector<std::string_view> words;
    for (size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        if (words.size() == most) throw InputError(fmt::format("over {} items", most));
        words.push_back(text.substr(at, text.find_first_of(separators, at) - at));
        at = text.find_first_not_of(separators, at + words.back().size());
    }
    return words;
}

std::vector<Line> lines_of(std::string_view text) {
    const std::string whole = tidied(text);
    std::vector<Line> lines;
    int number = 1;
    for (size_t at = 0; at < whole.size(); ++number) {
        const std::string_view raw = std::string_view(whole).substr(at, whole.find('\n', at) - at);
        at += raw.size() + 1;
        if (trimmed(raw).empty() || raw.starts_with("#``")) continue;
        if (lines.size() == max_lines) throw InputError(fmt::format("over {} lines long", max_lines));
        lines.push_back({number, std::string(trimmed(raw))});
    }
    return lines;
}

}  // namespace hadal
