#include "render/deep/derived/big_evaluator.hpp"

#include "render/formula/passes/lowering.hpp"

namespace hadal {
namespace {

constexpr mpfr_rnd_t nearest = MPFR_RNDN;

// True if it is over 2^exponent in size. Past these two, its exponential overflows, and it is no double to take a sine
// of.
bool is_past(const BigFloat& value, mpfr_exp_t exponent) {
    return mpfr_regular_p(value.get()) != 0 && mpfr_get_exp(value.get()) > exponent;
}
constexpr mpfr_exp_t greatest_growth = 23;
constexpr mpfr_exp_t double_exponents = 1024;

// From the first limb alone, which is several times as quick as rounding the whole.
WideDouble leading_digits(const BigFloat& value) {
    if (mpfr_zero_p(value.get()) != 0) return {};
    const auto* limbs = static_cast<const mp_limb_t*>(mpfr_custom_get_significand(value.get()));
    const mp_limb_t limb = limbs[(mpfr_get_prec(value.get()) - 1) / GMP_NUMB_BITS];
    const auto first = static_cast<double>(limb);
    static_assert(GMP_NUMB_BITS == 64);
    return WideDouble(mpfr_signbit(value.get()) != 0 ? -first : first,
                      static_cast<int>(mpfr_get_exp(value.get())) - GMP_NUMB_BITS);
}

void set_real(BigComplex& result, bool truth) {
    mpfr_set_ui(result.x.get(), truth ? 1 : 0, nearest);
    mpfr_set_zero(result.y.get(), 1);
}

void compute_mirror(BigComplex& result, const BigComplex& a, const BigComplex& side) {
    result.assign(a);
    if (mpfr_sgn(side.x.get()) < 0) mpfr_neg(result.x.get(), result.x.get(), nearest);
}

void set_nan(BigComplex& result) {
    mpfr_set_nan(result.x.get());
    mpfr_set_nan(result.y.get());
}

// The negative real axis belongs to the upper side.
void set_angle(BigFloat& angle, const BigComplex& a) {
    mpfr_atan2(angle.get(), a.y.get(), a.x.get(), nearest);
    if (mpfr_zero_p(a.y.get()) != 0) mpfr_abs(angle.get(), angle.get(), nearest);
}

void set_root(BigComplex& result, const BigComplex& a) {
    const bool is_left = mpfr_sgn(a.x.get()) < 0;
    mpfr_ptr larger = (is_left ? result.y : result.x).get();
    mpfr_ptr smaller = (is_left ? result.x : result.y).get();
    mpfr_hypot(larger, a.x.get(), a.y.get(), nearest);
    (is_left ? mpfr_sub : mpfr_add)(larger, larger, a.x.get(), nearest);
    mpfr_div_2ui(larger, larger, 1, nearest);
    mpfr_sqrt(larger, larger, nearest);
    if (is_left && mpfr_sgn(a.y.get()) < 0) mpfr_neg(larger, larger, nearest);
    mpfr_div(smaller, a.y.get(), larger, nearest);
    mpfr_div_2ui(smaller, smaller, 1, nearest);
}

}  // namespace

BigEvaluator::BigEvaluator(const Graph& graph, const std::vector<NodeId>& roots, int bits)
    : graph_(graph), values_(graph.nodes().size()), circular_(bits), hyperbolic_(bits), scratch_(bits) {
    const std::vector<bool> read = graph.read_by(roots);
    const std::vector<bool> varies = varying_nodes(graph);
    for (NodeId id = 0; id < read.size(); ++id) {
        const Op op = graph.nodes()[id].op;
        if (!read[id] && operand_count(op) != 0) continue;
        values_[id] = std::make_unique<BigComplex>(bits);
        if (const ComplexDecimal* value = graph.value_of(id)) {
            value->re.to_big(values_[id]->x);
            value->im.to_big(values_[id]->y);
        }
        if (op == Op::pi) mpfr_const_pi(values_[id]->x.get(), nearest);
        if (operand_count(op) != 0) (varies[id] ? varying_ : fixed_).push_back(id);
    }
}

void BigEvaluator::set_precision(int bits) {
    for (const NodeId id : varying_) values_[id]->set_precision(bits);
    circular_.set_precision(bits);
    hyperbolic_.set_precision(bits);
    mpfr_set_prec(scratch_.get(), bits);
}

WideValue BigEvaluator::rounded(const BigComplex& value) {
    for (const BigFloat* part : {&value.x, &value.y}) {
        if (mpfr_nan_p(part->get()) != 0 || mpfr_inf_p(part->get()) != 0 || is_past(*part, greatest_wide_exponent))
            return {{not_a_number(), 0}, 0};
    }
    const WideValue result = joined(Complex<WideDouble>{leading_digits(value.x), leading_digits(value.y)});
    return result.exponent < -greatest_wide_exponent ? WideValue{} : result;
}

void BigEvaluator::compute(const std::vector<NodeId>& nodes) {
    argument_.reset();
    for (const NodeId id : nodes) {
        const Node& node = graph_.nodes()[id];
        const auto operand = [&](int i) -> const BigComplex& { return *values_[node.operands[i]]; };
        if (node.op == Op::select) {
            values_[id]->assign(operand(mpfr_zero_p(operand(0).x.get()) != 0 ? 2 : 1));
        } else if (node.op == Op::sin || node.op == Op::cos) {
            compute_sine(id, node);
        } else if (operand_count(node.op) == 2) {
            compute_two(node.op, *values_[id], operand(0), operand(1));
        } else {
            compute_one(node.op, *values_[id], operand(0));
        }
    }
}

// The cosine is wanted wherever the sine is, for its derivative, and has the same four factors.
void BigEvaluator::compute_sine(NodeId id, const Node& node) {
    const BigComplex& a = *values_[node.operands[0]];
    BigComplex& result = *values_[id];
    if (is_past(a.x, double_exponents) || is_past(a.y, greatest_growth)) return set_nan(result);
    if (argument_ != node.operands[0]) {
        argument_ = node.operands[0];
        mpfr_sin_cos(circular_.y.get(), circular_.x.get(), a.x.get(), nearest);
        // For a tiny argument MPFR's pair would work with as many bits as that has leading zeros, which may be
        // millions.
        if (is_past(a.y, -mpfr_get_prec(a.y.get())) || mpfr_number_p(a.y.get()) == 0) {
            mpfr_sinh_cosh(hyperbolic_.y.get(), hyperbolic_.x.get(), a.y.get(), nearest);
        } else {
            mpfr_set_ui(hyperbolic_.x.get(), 1, nearest);
            mpfr_set(hyperbolic_.y.get(), a.y.get(), nearest);
        }
    }
    const bool is_sine = node.op == Op::sin;
    mpfr_mul(result.x.get(), (is_sine ? circular_.y : circular_.x).get(), hyperbolic_.x.get(), nearest);
    mpfr_mul(result.y.get(), (is_sine ? circular_.x : circular_.y).get(), hyperbolic_.y.get(), nearest);
    if (!is_sine) mpfr_neg(result.y.get(), result.y.get(), nearest);
}

void BigEvaluator::compute_one(Op op, BigComplex& result, const BigComplex& a) {
    mpfr_ptr x = result.x.get();
    mpfr_ptr y = result.y.get();
    result.assign(a);
    if (op == Op::negate) mpfr_neg(x, x, nearest);
    if (op == Op::negate || op == Op::conj) mpfr_neg(y, y, nearest);
    if (op == Op::im || op == Op::flip) mpfr_swap(x, y);
    if (op == Op::re || op == Op::im) mpfr_set_zero(y, 1);
    if (op == Op::within_doubles && (is_past(a.x, double_exponents) || is_past(a.y, double_exponents))) set_nan(result);
    if (op == Op::fold_real) mpfr_abs(x, x, nearest);
    if (op == Op::square) result.square();
    if (op == Op::sqrt) set_root(result, a);
    if (op == Op::floor) {
        mpfr_floor(x, x);
        mpfr_floor(y, y);
    }
    if (op == Op::log) {
        mpfr_hypot(x, x, y, nearest);
        mpfr_log(x, x, nearest);
        set_angle(result.y, a);
    }
    if (op != Op::exp) return;
    if (is_past(a.x, greatest_growth) && mpfr_sgn(x) < 0) return set_real(result, false);
    if (is_past(a.x, greatest_growth) || is_past(a.y, double_exponents)) return set_nan(result);
    mpfr_exp(scratch_.get(), x, nearest);
    mpfr_sin_cos(y, x, a.y.get(), nearest);
    mpfr_mul(x, x, scratch_.get(), nearest);
    mpfr_mul(y, y, scratch_.get(), nearest);
}

void BigEvaluator::compute_two(Op op, BigComplex& result, const BigComplex& a, const BigComplex& b) {
    if (op == Op::less) return set_real(result, mpfr_less_p(a.x.get(), b.x.get()) != 0);
    if (op == Op::less_equal) return set_real(result, mpfr_lessequal_p(a.x.get(), b.x.get()) != 0);
    if (op == Op::add || op == Op::subtract) {
        const auto apply = op == Op::add ? mpfr_add : mpfr_sub;
        apply(result.x.get(), a.x.get(), b.x.get(), nearest);
        apply(result.y.get(), a.y.get(), b.y.get(), nearest);
        return;
    }
    if (op == Op::mirror) return compute_mirror(result, a, b);
    result.assign(b);
    if (op == Op::multiply) return result.multiply(a);
    // Divided last, so that a quotient of whole numbers is exact.
    mpfr_neg(result.y.get(), result.y.get(), nearest);
    result.multiply(a);
    mpfr_fmma(scratch_.get(), b.x.get(), b.x.get(), b.y.get(), b.y.get(), nearest);
    mpfr_div(result.x.get(), result.x.get(), scratch_.get(), nearest);
    mpfr_div(result.y.get(), result.y.get(), scratch_.get(), nearest);
}

}  // namespace hadal
