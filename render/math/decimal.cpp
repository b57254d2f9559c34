#include "render/math/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "render/math/quote.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

mpz_class power_of_ten(long power) {
    mpz_class result;
    mpz_ui_pow_ui(result.get_mpz_t(), 10, static_cast<unsigned long>(power));
    return result;
}

// MPFR keeps caches for each thread, which only that thread can free.
struct CacheKeeper {
    ~CacheKeeper() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
};

// `value` times 10^power. The power is rounded too, so the result is within an ulp or two.
void scale_by_ten(BigFloat& value, long power) {
    thread_local const CacheKeeper keeper;  // a thread's work with MPFR always begins or ends here
    BigFloat factor(mpfr_get_prec(value.get()) + 32);
    mpfr_ui_pow_ui(factor.get(), 10, static_cast<unsigned long>(std::abs(power)), MPFR_RNDN);
    (power < 0 ? mpfr_div : mpfr_mul)(value.get(), value.get(), factor.get(), MPFR_RNDN);
}

// Drops white space, no-break spaces included, and spells the minus sign in ASCII.
std::string plain_spelling(std::string_view text) {
    std::string plain;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i).starts_with("\u2212")) {
            plain += '-';
            i += 2;
        } else if (text.substr(i).starts_with("\u00a0")) {
            i += 1;
        } else if (std::string_view(" \t\r\n").find(text[i]) == std::string_view::npos) {
            plain += text[i];
        }
    }
    return plain;
}

// Takes one leading character if it is among `choices`, and returns it; otherwise returns zero.
char take_one_of(std::string_view& text, std::string_view choices) {
    if (text.empty() || choices.find(text.front()) == std::string_view::npos) return 0;
    const char taken = text.front();
    text.remove_prefix(1);
    return taken;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

// The digits of "1,500,000" or "1,500.5", without their commas. One comma alone is left to be a point.
std::string take_whole_part(std::string_view& text) {
    std::string whole(take_digits(text));
    if (whole.empty() || whole.size() > 3 || whole[0] == '0') return whole;
    std::string groups;
    std::string_view rest = text;
    while (take_one_of(rest, ",") != 0) {
        const std::string_view group = take_digits(rest);
        if (group.size() != 3) return whole;
        groups += group;
    }
    if (groups.size() <= 3 && !rest.starts_with('.')) return whole;
    text = rest;
    return whole + groups;
}

// Takes the "e" of "1e20", the "x10^" of "1x10^20" or the "*2^" of "3*2^100". Returns the base, or zero.
int take_base(std::string_view& text) {
    if (take_one_of(text, "eE") != 0) return 10;
    for (const int base : {10, 2}) {
        for (const char* times : {"x", "X", "*", "\u00d7"}) {
            if (const std::string lead = fmt::format("{}{}^", times, base); text.starts_with(lead)) {
                text.remove_prefix(lead.size());
                return base;
            }
        }
    }
    return 0;
}

[[noreturn]] void refuse(std::string_view text, std::string_view reason) {
    throw InputError(fmt::format("{} {}", in_quotes(text), reason));
}

}  // namespace

Decimal::Decimal(mpz_class digits, long power) : digits_(std::move(digits)) {
    if (digits_ == 0) return;
    const mpz_class ten = 10;
    power_ = power + static_cast<long>(mpz_remove(digits_.get_mpz_t(), digits_.get_mpz_t(), ten.get_mpz_t()));
}

Decimal Decimal::parse(std::string_view text) {
    const std::string plain = plain_spelling(text);
    std::string_view rest = plain;
    const bool negative = take_one_of(rest, "+-") == '-';
    const std::string times_one = rest.starts_with("10^") || rest.starts_with("2^") ? fmt::format("1x{}", rest) : "";
    if (!times_one.empty()) rest = times_one;
    const std::string whole = take_whole_part(rest);
    const char point = take_one_of(rest, ".,");
    const std::string_view fraction = take_digits(rest);
    const int base = take_base(rest);
    const bool has_power = base != 0;
    const bool power_negative = has_power && take_one_of(rest, "+-") == '-';
    const std::string_view power_digits = has_power ? take_digits(rest) : "0";
    if (!rest.empty() || power_digits.empty() || (whole.empty() && fraction.empty())) refuse(plain, "is not a number");
    if (point == ',' && !has_power && fraction.size() == 3 && !whole.empty() && whole.size() <= 3 && whole[0] != '0') {
        refuse(plain, fmt::format("is ambiguous: write {0}.{1} or {0}{1}", whole, fraction));
    }
    if (whole.size() + fraction.size() > max_digits) refuse(plain, fmt::format("has over {} digits", max_digits));
    long power = 0;
    const std::errc fault = std::from_chars(power_digits.begin(), power_digits.end(), power).ec;
    if (fault != std::errc() || power > max_digits) refuse(plain, fmt::format("has an exponent past {}", max_digits));

    mpz_class digits(std::string(whole).append(fraction), 10);
    if (base == 2 && power_negative) {
        digits *= power_of_ten(power) >> static_cast<mp_bitcnt_t>(power);  // 2^-n = 5^n 10^-n
    } else if (base == 2) {
        digits <<= static_cast<mp_bitcnt_t>(std::exchange(power, 0));
    }
    return {negative ? -digits : digits, (power_negative ? -power : power) - static_cast<long>(fraction.size())};
}

Decimal Decimal::rounded(WideDouble value, int places) {
    BigFloat big(128);
    big.assign(value);
    return rounded(big, places);
}

Decimal Decimal::rounded(const BigFloat& value, int places) {
    BigFloat big(mpfr_get_prec(value.get()));
    mpfr_set(big.get(), value.get(), MPFR_RNDN);
    scale_by_ten(big, places);
    mpz_class digits;
    mpfr_get_z(digits.get_mpz_t(), big.get(), MPFR_RNDN);
    return {digits, -places};
}

Decimal Decimal::shortest(WideDouble value) {
    if (value.mantissa == 0) return {};
    const int leading = static_cast<int>(std::floor(log10_of(value)));
    for (int digits = 0; digits < 18; ++digits) {
        if (Decimal candidate = rounded(value, digits - leading); candidate.wide() == value) return candidate;
    }
    return rounded(value, 18 - leading);
}

Decimal Decimal::rounded(int places) const {
    if (power_ >= -places) return *this;
    const mpz_class unit = power_of_ten(-places - power_);
    return {(digits_ + sgn(digits_) * unit / 2) / unit, -places};
}

void Decimal::to_big(BigFloat& target) const {
    BigFloat guarded(mpfr_get_prec(target.get()) + 64);
    mpfr_set_z(guarded.get(), digits_.get_mpz_t(), MPFR_RNDN);
    scale_by_ten(guarded, power_);
    mpfr_set(target.get(), guarded.get(), MPFR_RNDN);
}

WideDouble Decimal::wide() const {
    BigFloat big(53);
    to_big(big);
    return big.wide();
}

std::string Decimal::to_string() const {
    std::string text = mpz_class(abs(digits_)).get_str();
    if (power_ >= 0) {
        text.append(static_cast<size_t>(power_), '0');
    } else {
        const auto places = static_cast<size_t>(-power_);
        if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
        text.insert(text.size() - places, 1, '.');
    }
    return digits_ < 0 ? '-' + text : text;
}

std::string Decimal::to_scientific() const {
    const std::string text = mpz_class(abs(digits_)).get_str();
    return fmt::format("{}{}{}{}e{}", digits_ < 0 ? "-" : "", text[0], text.size() > 1 ? "." : "", text.substr(1),
                       power_ + static_cast<long>(text.size()) - 1);
}

Decimal operator+(const Decimal& a, const Decimal& b) {
    const long power = std::min(a.power_, b.power_);
    return {a.digits_ * power_of_ten(a.power_ - power) + b.digits_ * power_of_ten(b.power_ - power), power};
}

Decimal operator-(const Decimal& a, const Decimal& b) { return a + Decimal(-b.digits_, b.power_); }

}  // namespace hadal
