#include "render/io/fractint/par_types.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "embedded/fractint_types.hpp"
#include "render/io/fractint/par_modes.hpp"
#include "render/io/toml_reader.hpp"

namespace hadal {
namespace {

constexpr size_t par_params = 10;
constexpr const char* default_corners = "-2/2/-1.5/1.5";

// The asset says what these mean.
struct TypeRow {
    std::string name;
    std::string corners;
    std::string params;
    std::string function;
    std::string left_out;
    std::string origin;  // empty if z starts at the pixel
    std::string seed;
    std::string setup;
    std::string step;
    std::string test;
    std::string last_z;
    std::vector<std::string> tested;
    std::vector<std::string> functions;
    std::vector<int64_t> degrees;
    int64_t degree = -1;
    int64_t last_version = 0;
    int64_t bailout = 0;
    int64_t shift = 0;
    bool whole = false;
    bool bof = false;
};

// `form` is the row's `plane` or `julia`, whose keys go before the row's.
TypeRow read_type_row(const TomlValue& row, const TomlValue& form) {
    form.allow_keys(
        {"name", "corners", "params", "function", "left_out", "origin", "bof", "shift", "functions", "setup"});
    const auto find = [&](std::string_view key) { return form.find(key) ? form.find(key) : row.find(key); };
    const auto text = [&](std::string_view key, const char* usual = "") {
        return find(key) ? find(key)->text() : usual;
    };
    const auto whole = [&](std::string_view key, int64_t usual) {
        return find(key) ? find(key)->whole(-9999, 9999) : usual;
    };
    const auto list = [&](std::string_view key) {
        return find(key) ? find(key)->list(0, 9) : std::vector<TomlValue>();
    };
    TypeRow type{text("name"),
                 text("corners", default_corners),
                 text("params"),
                 text("function"),
                 text("left_out"),
                 text("origin"),
                 "",
                 text("setup"),
                 text("step"),
                 text("test"),
                 text("last_z"),
                 {"z"},
                 {},
                 {},
                 whole("degree", -1),
                 whole("last_version", INT32_MAX),
                 whole("bailout", 4),
                 whole("shift", 0),
                 find("whole").has_value(),
                 find("bof").has_value()};
    if (find("tested")) type.tested.clear();
    for (const TomlValue& item : list("tested")) type.tested.push_back(item.text());
    for (const TomlValue& item : list("functions")) type.functions.push_back(item.text());
    for (const TomlValue& item : list("degrees")) type.degrees.push_back(item.whole(-9999, 9999));
    return type;
}

const std::vector<TypeRow>& type_rows() {
    static const std::vector<TypeRow> rows = [] {
        std::vector<TypeRow> list;
        read_toml(embedded::fractint_types(), [&](const TomlValue& top) {
            for (const TomlValue& row : top.at("types").list(1, SIZE_MAX)) {
                row.allow_keys({"plane", "julia", "setup", "step", "test", "last_z", "tested", "bailout", "functions",
                                "degree", "degrees", "whole", "last_version"});
                for (const std::string_view key : {"plane", "julia"}) {
                    const auto form = row.find(key);
                    if (!form) continue;
                    TypeRow& type = list.emplace_back(read_type_row(row, *form));
                    if (key == "plane" && type.origin.empty()) type.origin = "pixel";
                    if (row.find("plane") && row.find("julia")) type.seed = key == "plane" ? "pixel" : "p1";
                }
            }
        });
        return list;
    }();
    return rows;
}

std::vector<Decimal> params_of(const ParSettings& settings, const std::string& usual) {
    const ParSetting* given = settings.find("params");
    std::vector<Decimal> params = (given != nullptr ? *given : ParSetting{"params", usual}).numbers(0, par_params);
    params.resize(par_params);
    return params;
}

double degree_of(const TypeRow& row, const std::vector<Decimal>& params) {
    return std::trunc(params[row.degree].to_double());
}

bool row_applies(const TypeRow& row, const ParSettings& settings, const std::vector<Decimal>& params) {
    const std::string functions = settings.word("function", "sin");
    if (!row.functions.empty() && std::ranges::count(row.functions, functions.substr(0, functions.find('/'))) == 0)
        return false;
    if (settings.version() > row.last_version) return false;
    if (row.degree < 0) return true;
    const double degree = degree_of(row, params);
    if (row.whole && (degree != params[row.degree].to_double() || params[row.degree + 1] != Decimal())) return false;
    return degree >= static_cast<double>(row.degrees.at(0)) && degree <= static_cast<double>(row.degrees.at(1));
}

// Continuous potential and biomorphs bring their own.
int64_t bailout_of(const TypeRow& row, const ParSettings& settings) {
    if (const ParSetting* potential = settings.find("potential"); potential != nullptr && potential->is_on()) {
        const std::vector<std::string> words = potential->words();
        if (words.size() > 2 && ParSetting{"potential", words[2]}.is_on())
            return ParSetting{"potential", words[2]}.whole(0, INT32_MAX);
    }
    if (const ParSetting* bailout = settings.find("bailout"); bailout != nullptr && bailout->is_on())
        return bailout->whole(1, INT32_MAX);
    return has_biomorphs(settings) ? 100 : row.bailout;
}

// While these hold, the orbit goes on.
constexpr std::array<Named<std::string_view>, 7> bailout_tests{{
    {"mod", "|{0}| < bailout"},
    {"real", "|real({0})| < bailout"},
    {"imag", "|imag({0})| < bailout"},
    {"or", "|real({0})| < bailout && |imag({0})| < bailout"},
    {"and", "(|real({0})| < bailout || |imag({0})| < bailout)"},
    {"manh", "|real(abs({0})) + imag(abs({0}))| < bailout"},
    {"manr", "|real({0}) + imag({0})| < bailout"},
}};

std::string test_of(const TypeRow& row, const ParSettings& settings) {
    const std::string_view form = named(bailout_tests, settings.word("bailoutest", "mod"), "bailoutest").value;
    std::vector<std::string> conditions;
    conditions.reserve(row.tested.size() + 1);
    for (const std::string& name : row.tested) conditions.push_back(replaced(form, "{0}", name));
    if (!row.test.empty()) conditions.push_back(row.test);
    return fmt::format("{}", fmt::join(conditions, " && "));
}

std::string start_of(const TypeRow& row, const ParSettings& settings) {
    if (row.origin.empty()) return "pixel";
    const ParSetting* given = settings.find("initorbit");
    if (given == nullptr) return row.origin + " + p1";
    if (same_name(given->value, "pixel")) return "pixel + p1";
    const std::vector<Decimal> parts = given->numbers(2, 2);
    return fractint_pair(parts[0], parts[1]) + " + p1";
}

ParType written_out(const TypeRow& row, const ParSettings& settings, std::vector<Decimal> params) {
    const int64_t bailout = bailout_of(row, settings);
    const std::string test = test_of(row, settings);
    // To match the pictures of "The Beauty of Fractals", these two colourings begin a step earlier.
    const bool begins_early = row.bof && mode_of(settings, "inside").starts_with("bof");
    std::vector<std::string> start;
    if (test.find("bailout") != std::string::npos) start.push_back(fmt::format("bailout = {}", bailout));
    if (row.degree >= 0) start.push_back(fmt::format("n = {}", degree_of(row, params)));
    if (!row.seed.empty()) start.push_back("c = " + row.seed);
    start.push_back("z = " + (begins_early ? "p1" : start_of(row, settings)));
    if (!row.setup.empty()) start.push_back(row.setup);
    std::string step(trimmed(row.step, "\n"));
    if (!row.last_z.empty() && has_modes(settings))
        step += fmt::format("\nif (({}) == 0), z = {}, endif", test, row.last_z);
    return {fmt::format("{}:\n{}\n{}", fmt::join(start, ", "), step, test),
            std::move(params),
            row.corners,
            row.function,
            row.left_out,
            static_cast<double>(bailout),
            static_cast<int>(begins_early ? -1 : row.shift)};
}

}  // namespace

ParType par_type(const ParSettings& settings) {
    const std::string name = settings.word("type", "mandel");
    if (name == "formula") return {"", params_of(settings, ""), default_corners};
    bool is_known = false;
    for (const TypeRow& row : type_rows()) {
        if (row.name != name) continue;
        is_known = true;
        std::vector<Decimal> params = params_of(settings, row.params);
        if (row_applies(row, settings, params)) return written_out(row, settings, std::move(params));
    }
    throw InputError(
        fmt::format("Hadal does not draw the type {}{}", in_quotes(name), is_known ? " of this degree" : ""));
}

std::string fractint_pair(const Decimal& re, const Decimal& im) {
    return fmt::format("({}, {})", re.to_string(), im.to_string());
}

}  // namespace hadal
