#include "render/io/scene/post_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "render/io/lines.hpp"

namespace hadal {
namespace {

// Each list of words starts and ends with a space.
constexpr auto label_words = std::to_array<Named<PostQuantity>>({
    {" re real reals x cx cr cre creal xc ", PostQuantity::re},
    {" im img imag imaginary y i cy ci cim cimag yc ", PostQuantity::im},
    {" zoom zoomed magnification magnified magnify magn mag ", PostQuantity::zoom},
    {" radius r rad ", PostQuantity::radius},
    {" size height diameter diam span extent ", PostQuantity::height},
    {" width w ", PostQuantity::width},
    {" scale depth ", PostQuantity::scale},
    {" iterations iteration iters iter its it itr nmax dwell ", PostQuantity::limit},
});
// These may stand between a label and its number, or be joined to the label, as in "maxIter" and "x0".
constexpr std::string_view fillers =
    " 0 a about approx approximately around at axis c center centre component coord coordinate coordinates coords "
    "count depth end factor final in is level limit location max maximum number of part point pos position roughly "
    "the to value view was z ";
// A label after or before one of these names something else.
constexpr std::string_view qualifiers =
    " average bailout escape file frame image initial julia ln log log2 log10 min minimum pixel seed skipped start "
    "starting step ";

// These change the picture, but programs do not agree how.
constexpr std::string_view settings = " angle power rotate rotated rotation skew stretch ";

bool is_among(std::string_view words, std::string_view word) {
    return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

PostQuantity quantity_named(std::string_view word) {
    constexpr size_t longest = 30;
    const auto exactly = [](std::string_view part) {
        const auto* found =
            std::ranges::find_if(label_words, [&](const auto& row) { return is_among(row.name, part); });
        return found != label_words.end() ? found->value : PostQuantity::unknown;
    };
    PostQuantity quantity = exactly(word);
    for (size_t cut = 1; cut < word.size() && word.size() <= longest && quantity == PostQuantity::unknown; ++cut) {
        const std::string_view head = word.substr(0, cut);
        const std::string_view tail = word.substr(cut);
        if (head.size() > 2 && is_among(fillers, head)) quantity = exactly(tail);
        if ((tail.size() > 2 || tail == "0") && head != "the" && is_among(fillers, tail) && tail != "max") {
            quantity = exactly(head);
        }
    }
    return quantity;
}

bool is_coordinate(PostQuantity quantity) { return quantity == PostQuantity::re || quantity == PostQuantity::im; }

// Under 10 in size, by its spelling.
bool could_be_coordinate(const PostToken& token) {
    if (token.kind != PostToken::number || !(token.unit.empty() || token.unit == "i")) return false;
    if (const size_t power = token.text.find_first_of("e^"); power != std::string::npos) {
        return token.text[power + 1] == '-' || token.text.find_first_not_of("+0", power + 1) == std::string::npos;
    }
    return trimmed(token.text, "-").substr(0, trimmed(token.text, "-").find_first_of(".,")).size() <= 1;
}

// More digits of the number before it, for all that its spelling says.
bool could_go_on(const PostToken& token) {
    return token.kind == PostToken::number && !token.has_point() && !token.text.starts_with('-') &&
           (token.unit.empty() || token.unit == "i") &&
           (!token.has_power() || token.text.find('-') != std::string::npos);
}

// Such as 200 or 1500000000, which digits from the end of a coordinate seldom are.
bool is_round(const PostToken& token) {
    return !token.text.starts_with('0') && token.text.ends_with("00") && token.text.find_last_not_of('0') < 3;
}

constexpr size_t long_run = 8;  // digits that prose does not hold by chance

class PostParser {
public:
    explicit PostParser(std::vector<PostToken> tokens) : tokens_(std::move(tokens)) {}

    std::vector<PostValue> parse() {
        while (at_ < tokens_.size()) {
            // Only a heading, or a label with its colon, reaches into the next line.
            if (at_ > 0 && peek().line != tokens_[at_ - 1].line) {
                if (!stated_ && !only_labels_) labels_.clear();
                stated_ = !labels_.empty();
                only_labels_ = true;
            }
            if (peek().kind == PostToken::number) {
                read_numbers();
                forget_labels();
            } else if (peek().kind == PostToken::word) {
                read_word();
            } else {
                read_mark();
            }
        }
        return std::move(values_);
    }

private:
    struct Label {
        PostQuantity quantity = PostQuantity::unknown;
        std::string word;
    };

    [[nodiscard]] const PostToken& peek(size_t ahead = 0) const {
        return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : end_;
    }
    [[nodiscard]] bool word_follows(const PostToken& token, size_t ahead) const {
        return peek(ahead).kind == PostToken::word && peek(ahead).line == token.line;
    }
    // Whether a word that is no label of a later number follows on the token's line, as in "2019 was".
    [[nodiscard]] bool prose_follows(const PostToken& token, size_t ahead) const {
        if (!word_follows(token, ahead)) return false;
        if (is_among(fillers, peek(ahead).text) && word_follows(token, ahead + 1)) ++ahead;  // "center_x"
        const PostQuantity quantity = quantity_named(peek(ahead).text);
        const bool has_own = peek(ahead + 1).kind == PostToken::number && peek(ahead + 1).line == token.line;
        return !peek(ahead + 1).is_mark(":=") &&
               (quantity == PostQuantity::unknown || (quantity == PostQuantity::limit && !has_own));
    }
    // The offset of the next number in a list, from offset `ahead` on.
    [[nodiscard]] std::optional<size_t> next_in_list(size_t ahead) const {
        const size_t last = ahead + 3;
        while (ahead < last && (peek(ahead).is_mark(",;/|+&()") || peek(ahead).text == "and")) ++ahead;
        return peek(ahead).kind == PostToken::number ? std::optional(ahead) : std::nullopt;
    }

    void forget_labels() {
        labels_.clear();
        other_word_.clear();
        stated_ = false;
        only_labels_ = false;
    }

    void read_mark() {
        const PostToken& mark = tokens_[at_++];
        if (mark.is_mark(":=")) stated_ = true;
        const bool ends_sentence = mark.is_mark(".") && (labels_.empty() || labels_.back().word.size() > 4);
        if (mark.is_mark("!?#") || ends_sentence) forget_labels();
    }

    void read_word() {
        constexpr size_t most_labels = 8;
        const PostToken& word = tokens_[at_++];
        PostQuantity quantity = quantity_named(word.text);
        const bool qualified = is_among(qualifiers, other_word_) && labels_.empty();
        const bool in_prose = (word.text == "i" || word.text == "it" || word.text == "its") && !peek().is_mark(":=");
        if (other_word_ == "half" && (quantity == PostQuantity::height || quantity == PostQuantity::width))
            quantity = PostQuantity::radius;
        if (qualified || in_prose) quantity = PostQuantity::unknown;
        if (is_among(fillers, word.text) && (quantity == PostQuantity::unknown || !labels_.empty())) {
            if (labels_.empty() && !qualified) other_word_ = word.text;
            return;
        }
        if (quantity == PostQuantity::unknown) {
            const std::string name = qualified ? other_word_ + " " + word.text : word.text;
            if (stated_ && !labels_.empty() && labels_.back().quantity == PostQuantity::zoom) add_wordy_zoom(word);
            forget_labels();
            other_word_ = name;
            return;
        }
        if (stated_ || labels_.size() == most_labels) labels_.clear();
        stated_ = false;
        labels_.push_back({quantity, word.text});
    }

    // As in "Zoom: very deep".
    void add_wordy_zoom(const PostToken& word) { values_.push_back({PostQuantity::unknown, word, "zoom", true}); }

    // How many of the following tokens are more digits of `number`. A bare "x y" or "x y zoom" looks much the same, so
    // the last of them is left if it could be the y that is still wanted, or a zoom after a y as long as the x.
    [[nodiscard]] size_t pieces_of(const PostToken& number, PostQuantity quantity) const {
        if (!number.has_point() || number.has_power() || !number.unit.empty() || number.elided) return 0;
        size_t count = 0;
        size_t places = number.places();
        for (bool more = true; more && could_go_on(peek(count)); ++count) {
            const PostToken& piece = peek(count);
            const size_t size = piece.text.size();
            const bool grouped = piece.line == number.line && (places == 3 || places == 5) && size % places == 0 &&
                                 (quantity != PostQuantity::im || !re_places_ || places < re_places_);
            const bool plain = size < long_run || is_round(piece);
            more = piece.unit.empty() && !piece.has_power();
            if (plain && count == 0 && places < long_run && !grouped && (more || size == 1)) break;
            if (plain && (more || size == 1) && !could_go_on(peek(count + 1))) {
                // Past a full line, a digit too many does less harm than one too few.
                const bool after_full_line =
                    count > 0 && peek(count - 1).text.size() >= std::max(number.places(), long_run);
                const bool counts = quantity_named(peek(count + 1).text) == PostQuantity::limit;
                if (more && prose_follows(piece, count + 1) && (counts || !after_full_line)) break;
                if (quantity == PostQuantity::unknown && size == 1 && !pairs_with(count + 1)) break;
                const bool doubtful = more && (is_round(piece) || labels_.empty()) && !piece.text.starts_with('0');
                if (quantity == PostQuantity::im && doubtful && places + size > re_places_.value_or(SIZE_MAX)) break;
            }
            places += size;
        }
        return count;
    }

    [[nodiscard]] bool pairs_with(size_t ahead) const {
        const std::optional<size_t> next = next_in_list(ahead);
        return next && could_be_coordinate(peek(*next));
    }

    PostToken take_number(PostQuantity quantity) {
        PostToken number = tokens_[at_++];
        for (size_t count = pieces_of(number, quantity); count > 0; --count) {
            const PostToken& piece = tokens_[at_++];
            number.text += piece.text;
            number.unit = piece.unit;
            number.elided = piece.elided;
        }
        return number;
    }

    void add(PostQuantity quantity, PostToken number, std::string label, bool stated) {
        if (quantity == PostQuantity::re) re_places_ = number.places();
        if (number.loose_sign && !is_coordinate(quantity)) number.text.erase(0, 1);
        values_.push_back({quantity, std::move(number), std::move(label), stated, at_ == tokens_.size()});
    }

    void read_numbers() {
        if (read_row()) return;
        const PostQuantity labelled = labels_.empty() ? PostQuantity::unknown : labels_.back().quantity;
        const bool starts_line = at_ == 0 || tokens_[at_ - 1].line != peek().line;
        const bool set_apart = starts_line || stated_ || tokens_[at_ - 1].is_mark("([{") || other_word_ == "at";
        const PostToken number = take_number(labelled);
        if (labelled != PostQuantity::im && read_pair(number, set_apart)) return;
        const bool in_passing = labelled == PostQuantity::zoom && !stated_;  // "a deep zoom, 5000 iterations"
        if (labelled == PostQuantity::unknown || (in_passing && label_after(number) == PostQuantity::limit)) {
            read_unlabelled(number);
        } else {
            read_labelled(number);
        }
    }

    // Several labels and then as many numbers: "(x, y) = (0.3, 0.5)", or a table with a heading.
    bool read_row() {
        if (labels_.size() < 2 || std::ranges::count(labels_, PostQuantity::im, &Label::quantity) != 1) return false;
        std::optional<size_t> next = 0;
        for (size_t i = 1; i < labels_.size() && next; ++i) next = next_in_list(*next + 1);
        if (!next) return false;
        for (const Label& label : labels_) {
            next = next_in_list(0);
            if (!next) refuse_number(values_.back().number, "is not followed by the " + label.word);
            at_ += *next;
            const bool on_own_line = peek(1).line != peek().line && &label != &labels_.back();
            add(label.quantity, on_own_line ? take_number(label.quantity) : tokens_[at_++], label.word, true);
        }
        if (could_go_on(peek()) && !prose_follows(peek(), 1)) refuse_unlabelled();
        return true;
    }

    // "a + bi" or "a, b", and perhaps a zoom after that.
    bool read_pair(const PostToken& first, bool set_apart) {
        if (!could_be_coordinate(first) || !pairs_with(0)) return false;
        const size_t ahead = *next_in_list(0);
        const PostToken& second = peek(ahead);
        const bool reversed = first.unit == "i";
        const bool complex = reversed || second.unit == "i";
        const bool sized = !labels_.empty() && !is_coordinate(labels_.back().quantity);
        if (!complex && !labels_.empty() && !sized) return false;
        if ((reversed && second.unit == "i") || (sized && second.unit.empty() && pairs_with(ahead + 1))) return false;
        const bool telling = first.text.starts_with('-') || std::max(first.places(), second.places()) >= 3;
        // "Part 2" and "version 1.5" may stand just before a centre.
        const bool apart = second.line != first.line || peek().is_mark(")");
        if (first.places() < 3 && !first.text.starts_with('-') && !set_apart &&
            (apart || (!complex && !first.has_point())))
            return false;
        if (first.places() < 3 && peek().is_mark(")")) return false;
        if (!complex && !telling && (!set_apart || prose_follows(second, ahead + 1))) return false;
        if (first.loose_sign && !stated_) refuse_dash(first);
        const std::string label = std::exchange(other_word_, {});
        labels_.clear();
        at_ += ahead;
        const bool after_separator = ahead > 0;
        add(reversed ? PostQuantity::im : PostQuantity::re, first, label, complex || telling);
        const PostToken other = take_number(PostQuantity::im);
        if (other.loose_sign && other.unit.empty() && !reversed && !after_separator) refuse_dash(other);
        add(reversed ? PostQuantity::re : PostQuantity::im, other, label, complex || telling);
        read_third(other);
        return true;
    }

    void read_third(const PostToken& second) {
        const size_t closed = peek().is_mark(")]}") ? 1 : 0;
        const bool at_sign = peek(closed).is_mark("@") || peek(closed).text == "at";
        const std::optional<size_t> next = next_in_list(closed + (at_sign ? 1 : 0));
        if (!next || word_follows(peek(*next), *next + 1) || !peek(*next).unit.empty()) return;
        if (could_be_coordinate(peek(*next)) && pairs_with(*next + 1)) {
            refuse_number(peek(*next), "starts a second pair of numbers; give one centre, and a zoom or a radius");
        }
        at_ += *next;
        const bool could_be_digits = second.places() >= 3 && second.unit.empty() && *next == 0 && could_go_on(peek());
        if (could_be_digits && !is_round(peek()) && (second.places() >= long_run || peek().text.size() >= long_run)) {
            refuse_unlabelled();
        }
        const PostToken third = tokens_[at_++];
        const bool sized = at_sign && could_be_coordinate(third);  // Mu-Ency writes "centre @ size"
        add(sized ? PostQuantity::height : PostQuantity::scale, third, "", false);
        if (const auto fourth = next_in_list(0); fourth && !word_follows(peek(*fourth), *fourth + 1)) {
            at_ += *fourth + 1;
            add(PostQuantity::unknown, tokens_[at_ - 1], "", true);
        }
    }

    // Refuses a value that goes on, as in "1/200", "-0.75 to -0.74" or digits that may be its own.
    void refuse_sequel(const PostToken& number, PostQuantity quantity) const {
        const bool coordinate = is_coordinate(quantity);
        const bool by = peek().text == "x" && (quantity == PostQuantity::height || quantity == PostQuantity::width);
        const bool joined = peek().is_mark("/:") || peek().text == "to" || by;
        const size_t ahead = joined || (coordinate && peek().is_mark(",;")) ? 1 : 0;
        const PostToken& next = peek(ahead);
        if (next.kind != PostToken::number || (word_follows(next, ahead + 1) && peek().text != "to")) return;
        const bool centre_follows = !coordinate && could_be_coordinate(next) && pairs_with(ahead + 1);
        const bool alike = coordinate ? could_be_coordinate(next) && next.has_point() : next.loose_sign;
        if (next.line == number.line && (joined || alike) && !centre_follows) {
            refuse_number(number, "starts a range or a fraction; give one plain number");
        }
        const bool wrappable = coordinate || (!number.has_power() && number.text.size() >= long_run);
        const bool list_item = next.text.size() == 1 && peek(1).is_mark(".)") && word_follows(next, 2);
        if (wrappable && ahead == 0 && !next.has_point() && !next.has_power() && next.unit.empty() && !list_item) {
            refuse_unlabelled();
        }
    }

    // Of a range, such as "1000-50000", only the end counts.
    void read_limit(PostToken number) {
        const size_t ahead = peek().text == "to" ? 1 : 0;
        const PostToken& end = peek(ahead);
        if (end.kind == PostToken::number && end.line == number.line && !could_be_coordinate(end) &&
            (ahead == 1 || (end.text.starts_with('-') && !word_follows(end, 1)))) {
            number = {end.kind, std::string(trimmed(end.text, "-")), end.line, end.unit};
            at_ += ahead + 1;
        }
        add(PostQuantity::limit, number, labels_.back().word, stated_);
    }

    void read_labelled(const PostToken& number) {
        const Label& label = labels_.back();
        const bool whole = !number.has_point() && !number.has_power() && number.unit.empty();
        if (is_coordinate(label.quantity)) {
            // "Re: 3 new places" is the subject of a reply.
            if (whole && prose_follows(number, 0)) return add(PostQuantity::unknown, number, "", false);
            if (number.loose_sign && !stated_) refuse_dash(number);
        }
        if (label.quantity == PostQuantity::limit) return read_limit(number);
        refuse_sequel(number, label.quantity);
        // "Mandelbrot zoom 2" is a title, unless coordinates came first.
        const bool title = whole && label.quantity == PostQuantity::zoom && !stated_ && !only_labels_ && !re_places_ &&
                           peek().line != number.line;
        add(title ? PostQuantity::unknown : label.quantity, number, label.word, stated_ || title);
    }

    // Of "5000 iterations", "0.3 real" or "1e20 zoom".
    [[nodiscard]] PostQuantity label_after(const PostToken& number) const {
        if (!word_follows(number, 0) || peek().text.size() == 1 || peek(1).is_mark(":=")) return PostQuantity::unknown;
        const PostQuantity quantity = quantity_named(peek().text);
        const bool has_own = peek(1).kind == PostToken::number && peek(1).line == number.line;
        bool fits = number.has_point() || number.has_power();
        if (quantity == PostQuantity::limit) fits = !has_own && peek().text.size() > 3;
        if (quantity == PostQuantity::zoom) fits = !has_own && (number.has_power() || !number.unit.empty());
        return fits ? quantity : PostQuantity::unknown;
    }

    void read_unlabelled(const PostToken& number) {
        if (const PostQuantity quantity = label_after(number); quantity != PostQuantity::unknown) {
            if (number.loose_sign && is_coordinate(quantity)) refuse_dash(number);
            return add(quantity, number, tokens_[at_++].text, false);
        }
        // What may be the end of a wrapped coordinate is not passed over in silence.
        const bool after_digits =
            at_ > 1 && tokens_[at_ - 2].kind == PostToken::number && tokens_[at_ - 2].text.size() > long_run;
        // "4x speed" and "AA: 4x" are no zooms.
        const bool magnifies = number.unit == "x" && !stated_ && (number.text.size() > 2 || !word_follows(number, 0));
        if (magnifies) return add(PostQuantity::zoom, number, "", false);
        const bool notable = (stated_ && !prose_follows(number, 0)) || after_digits || is_among(settings, other_word_);
        add(PostQuantity::unknown, number, other_word_, notable);
    }

    [[noreturn]] static void refuse_dash(const PostToken& number) {
        refuse_number(number, "has a dash or a minus before it; write a minus with no space after it");
    }
    [[noreturn]] void refuse_unlabelled() const {
        refuse_number(peek(), "has no label; join it to the number before it, or write 'zoom' before it");
    }

    std::vector<PostToken> tokens_;
    PostToken end_;
    size_t at_ = 0;
    std::vector<PostValue> values_;
    std::optional<size_t> re_places_;  // of the last real part

    // What has been read since the last number.
    std::vector<Label> labels_;
    std::string other_word_;  // the last that is no label
    bool stated_ = false;
    bool only_labels_ = true;  // on this line
};

}  // namespace

void refuse_number(const PostToken& number, std::string_view reason) {
    throw InputError(fmt::format("line {}: {} {}", number.line, in_quotes(number.text + number.unit), reason));
}

std::vector<PostValue> values_of_post(std::vector<PostToken> tokens) { return PostParser(std::move(tokens)).parse(); }

}  // namespace hadal
