#include "app/features/export/poster_dialog.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/features/report.hpp"
#include "app/ui/overlay.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr float dialog_width = 400;
constexpr float narrow_dialog_width = 274;  // as the side bar's
constexpr double print_dots_per_cm = pixels_per_inch / 2.54;

// A button of the row "Format".
struct PosterFormat {
    const FileFormat* file;
    std::string title;
    std::string_view ending;
    int depth;
    std::string hint;
};

Formats poster_files() {
    return formats_where([](const FileFormat& format) {
        return std::ranges::any_of(format.modes, [](const WriteMode& mode) { return !mode.choice.label.empty(); });
    });
}

const std::vector<PosterFormat>& poster_formats() {
    static const std::vector<PosterFormat> formats = [] {
        std::vector<PosterFormat> list;
        for (const FileFormat* file : poster_files()) {
            const std::string limit = file->longest_side < max_side ? fmt::format("; at most {} pixels a side",
                                                                                  fmt::group_digits(file->longest_side))
                                                                    : "";
            for (const WriteMode& mode : file->modes) {
                const auto [label, hint] = mode.choice;
                if (label.empty()) continue;
                list.push_back(
                    {file, std::string(label), file->endings.front(), mode.depth, std::string(hint) + limit});
            }
        }
        return list;
    }();
    return formats;
}

bool has_ending(const fs::path& path, const PosterFormat& format) {
    return format.file->has_ending(path.extension().string());
}

int scaled_side(int side, int numerator, int denominator) {
    return static_cast<int>(std::max(1.0, std::round(static_cast<double>(side) * numerator / denominator)));
}

Size on_its_side(Size size) { return {size.height, size.width}; }

// `frame` is in pixels of the screen, and has its middle.
void draw_poster_frame(Vec2 frame, Size screen, const FreeArea& area) {
    const auto margin = static_cast<float>(std::max(std::round((screen.width - frame.x) / 2), -10.0 * px(1)));
    const ImVec2 low{margin, static_cast<float>(std::floor((screen.height - frame.y) / 2))};
    const ImVec2 high{static_cast<float>(screen.width) - margin, low.y + static_cast<float>(frame.y)};
    dim_outside(low, high);
    ImGui::GetBackgroundDrawList()->AddRect(low, high, mark_edge, 0, 0, px(4));
    ImGui::GetBackgroundDrawList()->AddRect(low, high, ink::text, 0, 0, px(2));
    if (margin < -1) {
        draw_label(
            {area.middle().x, area.bottom - px(window_margin)}, {0.5, 1},
            fmt::format("The poster is {:.0f}% wider than the window", std::ceil(100 * (frame.x / screen.width - 1))));
    }
}

}  // namespace

PosterDialog::PosterDialog(const Context& context, std::function<void(const PosterRequest&)> start)
    : workspace_(&context.workspace),
      start_(std::move(start)),
      dialog_(context.workspace, "poster"),
      destination_(context, "Export a poster", {"Images", file_patterns(poster_files())}) {}

void PosterDialog::open() {
    destination_.suggest_new(fmt::format("_poster{}", poster_formats()[format_].ending));
    dialog_.open();
}

void PosterDialog::advance() {
    destination_.advance(dialog_.is_open());
    follow_name();
}

Size PosterDialog::size() const {
    if (!screen_shape_) return size_;
    const auto [width, height] = turned_ ? on_its_side(workspace_->size()) : workspace_->size();
    if (width_leads_) return {size_.width, scaled_side(size_.width, height, width)};
    return {scaled_side(size_.height, width, height), size_.height};
}

void PosterDialog::follow_name() {
    const auto fits = [&](const PosterFormat& format) { return has_ending(destination_.path(), format); };
    const auto& formats = poster_formats();
    const auto found = std::ranges::find_if(formats, fits);
    if (!fits(formats[format_]) && found != formats.end()) format_ = static_cast<size_t>(found - formats.begin());
}

fs::path PosterDialog::path() const {
    fs::path path = destination_.path();
    if (path.has_filename() && !has_ending(path, poster_formats()[format_])) path += poster_formats()[format_].ending;
    return path;
}

void PosterDialog::submit(bool replace) try {
    const fs::path file = path();
    const Size poster = size();
    if (!file.has_filename()) throw InputError("the file needs a name");
    if (std::max(poster.width, poster.height) > max_side) {
        throw InputError(fmt::format("a poster has at most {} pixels a side", max_side));
    }
    std::error_code fault;
    const bool taken = fs::exists(file, fault);  // before the question, so that a later file is never replaced
    if (!replace && destination_.must_ask_about(file)) {
        destination_.refuse(file.filename().string() + " exists already", "Replace it");
        return;
    }
    destination_.make_folder();
    start_({file, poster, poster_formats()[format_].depth, samples_, taken ? IfTaken::replace : IfTaken::number});
    dialog_.close();
} catch (const std::runtime_error& error) {
    log_line(fmt::format("{} not exported: {}", path().filename().string(), error.what()));
    destination_.refuse(error.what());
}

void PosterDialog::draw_presets() {
    const Size now = size();
    const bool lying = now.width >= now.height;
    int longer = screen_shape_ ? std::max(now.width, now.height) : 0;
    if (pick_row("Screen", longer, {{"4K", 3840}, {"8K", 7680}, {"16K", 15360}, {"32K", 30720}})) {
        size_ = {longer, longer};
        screen_shape_ = true;
        width_leads_ = lying;
        turned_ = lying != (workspace_->size().width >= workspace_->size().height);
    }
    const auto turned = [&](Size sheet) { return lying ? sheet : on_its_side(sheet); };
    Size paper = turned(now);  // lying, at 300 pixels an inch
    if (pick_row("Paper", paper,
                 {{"A3", {4961, 3508}}, {"A2", {7016, 4961}}, {"A1", {9933, 7016}}, {"A0", {14043, 9933}}})) {
        size_ = turned(paper);
        screen_shape_ = false;
    }
}

void PosterDialog::draw_portrait_switch() {
    const Size poster = size();
    if (bool portrait = poster.width < poster.height; ImGui::Checkbox("Portrait", &portrait)) {
        size_ = on_its_side(poster);
        turned_ = !turned_;
        width_leads_ = !width_leads_;
    }
    tooltip("Swap the width and the height");
}

void PosterDialog::draw_size() {
    const auto draw_side = [&](const char* label, NumberField& field, int Size::* side) {
        field.draw_row(label, std::to_string(size().*side), [&](const Decimal& value) {
            size_.*side = static_cast<int>(whole_number(value, 1, max_side, label));
            width_leads_ = side == &Size::width;
        });
    };
    draw_side("Width", width_field_, &Size::width);
    draw_side("Height", height_field_, &Size::height);
    row_label("");
    const Size poster = size();
    if (ImGui::Checkbox(narrow_ ? "The screen's shape" : "Keep the screen's shape", &screen_shape_)) {
        size_ = poster;
        turned_ = (poster.width < poster.height) != (workspace_->size().width < workspace_->size().height);
    }
    tooltip("A poster shows the screen's full height. In another shape it shows more, or less, at the sides.");
    if (narrow_) {
        row_label("");
    } else {
        ImGui::SameLine(0, px(16));
    }
    draw_portrait_switch();
    row_label("");
    text(fmt::format("{:.0f} × {:.0f} cm at {} {}", poster.width / print_dots_per_cm, poster.height / print_dots_per_cm,
                     pixels_per_inch, narrow_ ? "ppi" : "pixels an inch"),
         ink::quiet);
}

void PosterDialog::draw_format() {
    row_label("Format");
    const auto& formats = poster_formats();
    float spare = share_of_row(static_cast<int>(formats.size()));
    for (const PosterFormat& format : formats) spare -= text_width(format.title) / static_cast<float>(formats.size());
    for (size_t index = 0; index < formats.size(); ++index) {
        if (index > 0) ImGui::SameLine();
        if (choice(formats[index].title.c_str(), index == format_,
                   std::floor(text_width(formats[index].title) + spare))) {
            fs::path file = path();
            format_ = index;
            destination_.suggest(file.has_filename() ? file.replace_extension(formats[index].ending) : file);
        }
        tooltip(formats[index].hint);
    }
}

void PosterDialog::draw_contents() {
    draw_presets();
    draw_size();
    pick_row("Samples", samples_, {{"1", 1}, {"8", 8}, {"32", 32}, {"128", 128}});
    draw_format();
    const DestinationField::Click click = destination_.draw();
    follow_name();
    if (click != DestinationField::Click::none) submit(click == DestinationField::Click::answer);
}

void PosterDialog::draw(const FreeArea& area) {
    // Where it would hide half of what the side bar leaves of the frame, it takes the side bar's place.
    narrow_ = area.right < px(narrow_dialog_width + 2 * dialog_width);
    const Dialog::Shape shape{narrow_ ? Dialog::Side::left : Dialog::Side::right,
                              px(narrow_ ? narrow_dialog_width : dialog_width), 0, true};
    dialog_.draw({narrow_ ? 0 : area.left, area.top, area.right, area.bottom}, shape, "Poster",
                 "Framed and coloured as on screen", [this] { draw_contents(); });
    if (!dialog_.showing()) return;
    const Size screen = workspace_->size();
    // A poster has the picture's full height, or that of the film's frame.
    const double height = screen.height * workspace_->frame_share();
    const double width = height * size().width / size().height;
    draw_poster_frame({width, height}, screen, area);
    // Meanwhile Home frames the set in the poster.
    const auto margin = static_cast<float>(std::max(0.0, std::round((screen.width - width) / 2)));
    const FreeArea whole = whole_area(screen);
    workspace_->set_free_area({margin, 0, whole.right - margin, whole.bottom});
}

}  // namespace hadal
