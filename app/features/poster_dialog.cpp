#include "app/features/poster_dialog.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>

#include "app/panels/color_widgets.hpp"
#include "app/panels/widgets.hpp"
#include "app/window/screenshots.hpp"
#include "render/io/text.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

constexpr float dialog_width = 400;
constexpr float margin = 12;
constexpr double print_dots_per_cm = 300 / 2.54;

struct Format {
    const char* title;
    std::string_view ending;
    int depth;
    const char* hint;
};

constexpr std::array<Format, 4> formats{{
    {"PNG", ".png", 8, "Lossless, 8 bits a channel"},
    {"PNG 16", ".png", 16, "Lossless, 16 bits a channel: for editing and fine prints"},
    {"JPEG", ".jpg", 0, "Small; at most 65,500 pixels a side"},
    {"EXR", ".exr", 0, "Linear light, with the raw counts for colouring elsewhere"},
}};

// By their longer side, in the screen's shape.
constexpr std::array<Named<int>, 4> screen_presets{{{"4K", 3840}, {"8K", 7680}, {"16K", 15360}, {"32K", 30720}}};
// Lying, at 300 pixels an inch.
constexpr std::array<Named<Size>, 4> paper_presets{{
    {"A3", {4961, 3508}},
    {"A2", {7016, 4961}},
    {"A1", {9933, 7016}},
    {"A0", {14043, 9933}},
}};
constexpr std::array<Named<int>, 4> sample_presets{{{"1", 1}, {"8", 8}, {"32", 32}, {"128", 128}}};

bool has_ending(const fs::path& path, const Format& format) {
    const std::string ending = path.extension().string();
    return same_name(same_name(ending, ".jpeg") ? ".jpg" : ending, format.ending);
}

int scaled_side(int side, int numerator, int denominator) {
    return static_cast<int>(std::max(1.0, std::round(static_cast<double>(side) * numerator / denominator)));
}

// A row of buttons, which returns the preset that was clicked.
template <class Presets, class IsChosen>
const typename Presets::value_type* preset_row(const char* label, const Presets& presets, const IsChosen& is_chosen) {
    row_label(label);
    const float width = share_of_row(static_cast<int>(presets.size()));
    const typename Presets::value_type* clicked = nullptr;
    for (const auto& preset : presets) {
        if (&preset != presets.data()) ImGui::SameLine();
        if (choice(std::string(preset.name).c_str(), is_chosen(preset.value), width)) clicked = &preset;
    }
    return clicked;
}

}  // namespace

PosterDialog::PosterDialog(const Context& context, std::function<void(const PosterOrder&)> start)
    : workspace_(&context.workspace), start_(std::move(start)), chooser_(context.wake) {}

void PosterDialog::open() {
    if (folder_.empty()) folder_ = pictures_folder();
    const std::string name = screenshot_name(workspace_->scene().formula, fmt::localtime(std::time(nullptr)));
    set_path(folder_ / fmt::format("{}_poster{}", name, formats[format_].ending));
    open_ = true;
}

void PosterDialog::close() {
    chooser_.close();
    open_ = false;
}

Size PosterDialog::size() const {
    if (!screen_shape_) return size_;
    const auto [width, height] = workspace_->size();
    if (width_leads_) return {size_.width, scaled_side(size_.width, height, width)};
    return {scaled_side(size_.height, width, height), size_.height};
}

void PosterDialog::set_path(const fs::path& path) {
    path_ = {};
    path.native().copy(path_.data(), path_.size() - 1);
    note_new_path();
}

void PosterDialog::note_new_path() {
    asking_ = false;
    error_.clear();
    const auto fits = [&](const Format& format) { return has_ending(path_.data(), format); };
    const auto* found = std::ranges::find_if(formats, fits);
    if (!fits(formats[format_]) && found != formats.end()) format_ = static_cast<size_t>(found - formats.begin());
}

fs::path PosterDialog::destination() const {
    const std::string_view typed = path_.data();
    const char* home = std::getenv("HOME");
    fs::path path = typed.starts_with("~/") && home != nullptr ? fs::path(home) / typed.substr(2) : folder_ / typed;
    if (path.has_filename() && !has_ending(path, formats[format_])) path += formats[format_].ending;
    return path;
}

void PosterDialog::submit(IfTaken if_taken) {
    const fs::path path = destination();
    const Size poster = size();
    std::error_code fault;
    error_.clear();
    asking_ = if_taken != IfTaken::replace && fs::is_regular_file(path, fault);
    if (asking_) return;
    try {
        if (!path.has_filename()) throw InputError("the file needs a name");
        if (std::max(poster.width, poster.height) > max_side) {
            throw InputError(fmt::format("a poster has at most {} pixels a side", max_side));
        }
        // Only the folder that we suggested is made: another that is missing is more likely a slip.
        if (path.parent_path() == folder_) fs::create_directories(folder_, fault);
        start_({path, poster, formats[format_].depth, samples_, if_taken});
        folder_ = path.parent_path();
        close();
    } catch (const InputError& error) {
        error_ = error.what();
    }
}

void PosterDialog::advance() {
    if (const std::optional<fs::path> path = chooser_.take()) set_path(*path);
}

void PosterDialog::draw_presets() {
    const Size now = size();
    const auto is_longer_side = [&](int side) { return screen_shape_ && side == std::max(now.width, now.height); };
    const bool lying = workspace_->size().width >= workspace_->size().height;
    if (const auto* preset = preset_row("Screen", screen_presets, is_longer_side)) {
        size_ = {preset->value, preset->value};
        screen_shape_ = true;
        width_leads_ = lying;
    }
    const auto turned = [&](Size paper) { return lying ? paper : Size{paper.height, paper.width}; };
    if (const auto* preset = preset_row("Paper", paper_presets, [&](Size paper) { return turned(paper) == now; })) {
        size_ = turned(preset->value);
        screen_shape_ = false;
    }
}

void PosterDialog::draw_size() {
    const auto draw_side = [&](const char* label, NumberField& field, int Size::* side) {
        row_label(label);
        field.draw(fmt::format("##{}", label).c_str(), std::to_string(size().*side), [&](const Decimal& value) {
            size_.*side = static_cast<int>(whole_number(value, 1, max_side, label));
            width_leads_ = side == &Size::width;
        });
    };
    draw_side("Width", width_field_, &Size::width);
    draw_side("Height", height_field_, &Size::height);
    row_label("");
    const Size poster = size();
    if (ImGui::Checkbox("Keep the screen's shape", &screen_shape_)) size_ = poster;
    tooltip("A poster shows the screen's full height. In another shape it shows more, or less, at the sides.");
    row_label("");
    text(fmt::format("{:.0f} × {:.0f} cm at 300 pixels an inch", poster.width / print_dots_per_cm,
                     poster.height / print_dots_per_cm),
         ink::quiet);
}

void PosterDialog::draw_quality() {
    if (const auto* preset = preset_row("Samples", sample_presets, [&](int samples) { return samples == samples_; })) {
        samples_ = preset->value;
    }
    row_label("Format");
    const float width = share_of_row(formats.size());
    for (size_t index = 0; index < formats.size(); ++index) {
        if (index > 0) ImGui::SameLine();
        if (choice(formats[index].title, index == format_, width)) {
            fs::path path = destination();
            format_ = index;
            set_path(path.has_filename() ? path.replace_extension(formats[index].ending) : path);
        }
        tooltip(formats[index].hint);
    }
}

void PosterDialog::draw_destination() {
    row_label("File");
    const float button = px(76);
    ImGui::SetNextItemWidth(share_of_row(1) - button - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::InputText("##file", path_.data(), path_.size())) note_new_path();
    tooltip(path_.data());
    ImGui::SameLine();
    if (choice("Choose...", chooser_.showing(), button)) {
        workspace_->attempt(
            [&] { chooser_.ask_to_save("Export a poster", destination(), {{"Images", "*.png *.jpg *.jpeg *.exr"}}); });
    }
}

void PosterDialog::draw_verdict() {
    ImGui::Spacing();
    if (!error_.empty()) paragraph(error_, ink::failure);
    if (!asking_) {
        if (choice("Export", true, share_of_row(1))) submit(IfTaken::number);
        return;
    }
    // Keep lies where Export did, so that a double click replaces nothing.
    if (choice("Keep the file that has this name", true, share_of_row(1))) asking_ = false;
    if (choice("Replace it", false, share_of_row(1))) submit(IfTaken::replace);
    paragraph(destination().filename().string() + " exists already.", ink::failure);
}

void PosterDialog::draw(const Room& room) {
    if (!open_) return;
    const float width = std::clamp(room.right - 2 * px(margin), px(200), px(dialog_width));
    ImGui::SetNextWindowPos({room.right - px(margin), room.top + px(margin)}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(px(60), room.bottom - room.top - 2 * px(margin))});
    ImGui::SetNextWindowBgAlpha(1);
    if (ImGui::Begin("poster", nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize)) {
        if (closable_heading("Poster", "Framed and coloured as on screen")) close();
        draw_presets();
        draw_size();
        draw_quality();
        draw_destination();
        draw_verdict();
    }
    ImGui::End();
}

}  // namespace hadal
