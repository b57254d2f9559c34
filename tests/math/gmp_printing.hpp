// GoogleTest would print GMP's numbers with its C++ library, which Hadal does not link.
#pragma once

#include <gmpxx.h>

#include <ostream>

template <class Number, class Expression>
void PrintTo(const __gmp_expr<Number, Expression>& value, std::ostream* out) {
    *out << __gmp_expr<Number, Number>(value).get_str();
}
