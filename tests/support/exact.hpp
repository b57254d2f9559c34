// Exact fractions, as the independent check on Decimal, Wide and the View's moves.
#pragma once

#include <gmpxx.h>

#include <string>

#include "render/math/decimal.hpp"

namespace hadal {

inline mpq_class ten_to(int power) {
    mpz_class size;
    mpz_ui_pow_ui(size.get_mpz_t(), 10, std::abs(power));
    return power < 0 ? mpq_class(1, size) : mpq_class(size);
}

// Reads "-12.5" or "-1.25e1".
inline mpq_class exact(std::string text) {
    int power = 0;
    if (const size_t e = text.find('e'); e != std::string::npos) {
        power = std::stoi(text.substr(e + 1));
        text.erase(e);
    }
    if (const size_t point = text.find('.'); point != std::string::npos) {
        power -= static_cast<int>(text.size() - point - 1);
        text.erase(point, 1);
    }
    return mpz_class(text, 10) * ten_to(power);
}

inline mpq_class exact(const Decimal& value) { return exact(value.to_string()); }

template <class Real>
mpq_class exact(Wide<Real> value) {
    const mpq_class mantissa(value.mantissa);
    if (mantissa == 0) return 0;
    return value.exponent < 0 ? mpq_class(mantissa >> -value.exponent) : mpq_class(mantissa << value.exponent);
}

// |got - wanted| / |unit|.
inline double error_in(const mpq_class& unit, const mpq_class& got, const mpq_class& wanted) {
    return got == wanted ? 0 : mpq_class(abs((got - wanted) / unit)).get_d();
}

}  // namespace hadal
