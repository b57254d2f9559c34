// Names and numbers as people type them, in files and on the command line. Faults are InputErrors.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "render/math/quote.hpp"
#include "render/system/error.hpp"

namespace hadal {

struct SceneNumber;

// Letter case, spaces, hyphens and underscores do not count: "Burning Ship" is "burning-ship".
bool same_name(std::string_view a, std::string_view b);

// The item whose `name` matches, or null.
template <class Items>
const typename Items::value_type* find_named(const Items& items, std::string_view name) {
    for (const auto& item : items) {
        if (same_name(item.name, name)) return &item;
    }
    return nullptr;
}

// The item whose `name` matches. If there is none, the error lists the names of this `kind` of thing.
template <class Items>
const typename Items::value_type& named(const Items& items, std::string_view name, const char* kind) {
    if (const auto* item = find_named(items, name)) return *item;
    std::string message = std::string("unknown ") + kind + " " + in_quotes(name) + "; choose from";
    for (const auto& item : items) message.append(&item == items.data() ? " " : ", ").append(item.name);
    throw InputError(message);
}

template <class T>
struct Named {
    std::string_view name;
    T value;
};

template <class T, size_t Count>
std::string_view name_of(const std::array<Named<T>, Count>& names, T value) {
    return std::ranges::find(names, value, &Named<T>::value)->name;
}

// These take every spelling that Decimal::parse does, so "1e6" is a whole number.
double parse_real(std::string_view text);
int64_t parse_whole(std::string_view text, int64_t least, int64_t most);
// A whole number is held to its range here, since its type might not hold it. A real one is left to `validate`.
double parse_number(std::string_view text, const SceneNumber& number);

// Such as "a, b or c", where `last_joint` is " or ".
std::string listed(const std::vector<std::string>& items, std::string_view last_joint);

// Calls `action`, and puts `context` before the message of an InputError from it.
template <class Action>
auto with_context(std::string_view context, const Action& action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError(std::string(context) + ": " + error.what());
    }
}

}  // namespace hadal
