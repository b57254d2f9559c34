#include "render/io/foreign/foreign.hpp"

#include <fmt/format.h>

#include "render/system/error.hpp"

namespace hadal {

void require_fine_factor(double error, const View& view, std::string_view ending) {
    if (error > 0 && std::log10(error) + log10_of(view.zoom) > -3) {
        throw InputError(fmt::format("a {} file holds a step's factor to 7 digits, too few for this zoom", ending));
    }
}

}  // namespace hadal
