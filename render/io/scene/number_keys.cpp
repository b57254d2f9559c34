#include "render/io/scene/number_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/scene/scene_numbers.hpp"

namespace hadal {
namespace {

std::vector<SceneNumber> numbers_in_table(std::string_view table) {
    std::vector<SceneNumber> numbers;
    for (const SceneNumber& number : scene_numbers) {
        if (number.table() == table && number.access.set != nullptr) numbers.push_back(number);
    }
    return numbers;
}

}  // namespace

Keys with_number_keys(Keys before, std::string_view table, const Keys& after) {
    for (const SceneNumber& number : numbers_in_table(table)) before.push_back(number.name());
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

Keys tables_inside(std::string_view table) {
    const std::string prefix = std::string(table) + '.';
    Keys keys;
    for (const SceneNumber& number : scene_numbers) {
        if (!number.table().starts_with(prefix)) continue;
        const std::string_view key = number.table().substr(prefix.size());
        if (std::ranges::find(keys, key) == keys.end()) keys.push_back(key);
    }
    return keys;
}

void read_numbers(const TomlValue& values, std::string_view table, Scene& scene) {
    for (const SceneNumber& number : numbers_in_table(table)) {
        if (const auto value = values.find(number.name())) number.access.set(scene, value->number(number));
    }
}

std::vector<std::string> number_entries(std::string_view table, const Scene& scene) {
    std::vector<std::string> entries;
    for (const SceneNumber& number : numbers_in_table(table)) {
        for (const double value : number.access.values(scene)) {
            entries.push_back(number.is_whole() ? fmt::format("{} = {:.0f}", number.name(), value)
                                                : fmt::format("{} = {}", number.name(), value));
        }
    }
    return entries;
}

std::string number_lines(std::string_view table, const Scene& scene) {
    std::string lines;
    for (const std::string& entry : number_entries(table, scene)) lines += entry + '\n';
    return lines;
}

}  // namespace hadal
