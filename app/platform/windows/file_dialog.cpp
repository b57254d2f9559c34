#include "app/platform/file_dialog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/system/error.hpp"
#include "render/system/windows/win32.hpp"
// They need the header above.
#include <commdlg.h>
#include <objbase.h>

namespace hadal {
namespace {

// Names and patterns in turn, each ended by a zero.
std::wstring filter_list(std::vector<FileFilter> filters) {
    filters.push_back({"All files", "*"});
    std::wstring list;
    for (auto& [name, patterns] : filters) {
        std::ranges::replace(patterns, ' ', ';');
        list += utf16(name) + L'\0' + utf16(patterns) + L'\0';
    }
    return list;
}

BOOL CALLBACK close_window(HWND window, LPARAM /*unused*/) {
    PostMessageW(window, WM_CLOSE, 0, 0);
    return TRUE;
}

}  // namespace

std::optional<std::filesystem::path> FileDialog::run(const Question& question, const std::stop_token& stop) {
    const auto& [title, suggestion, filters] = question;
    const std::wstring heading = utf16(title);
    const std::wstring list = filter_list(filters);
    std::wstring path = suggestion.value_or("").make_preferred().wstring();
    const std::wstring ending = suggestion.value_or("").extension().wstring().erase(0, 1);
    path.resize(UNICODE_STRING_MAX_CHARS);
    OPENFILENAMEW dialog{};
    dialog.lStructSize = sizeof dialog;
    dialog.lpstrTitle = heading.c_str();
    dialog.lpstrFilter = list.c_str();
    dialog.lpstrFile = path.data();
    dialog.nMaxFile = static_cast<DWORD>(path.size());
    dialog.lpstrDefExt = ending.empty() ? nullptr : ending.c_str();
    dialog.Flags = OFN_EXPLORER | OFN_NOCHANGEDIR | OFN_HIDEREADONLY | OFN_PATHMUSTEXIST |
                   (suggestion ? OFN_OVERWRITEPROMPT : OFN_FILEMUSTEXIST);

    // The stop may come before the dialog has a window.
    const Task<void> closer([&stop, thread = GetCurrentThreadId()](const std::stop_token& ended) {
        for (; !ended.stop_requested(); Sleep(50)) {
            if (stop.stop_requested()) EnumThreadWindows(thread, close_window, 0);
        }
    });
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    const bool chosen = (suggestion ? GetSaveFileNameW(&dialog) : GetOpenFileNameW(&dialog)) != 0;
    const DWORD fault = chosen ? 0 : CommDlgExtendedError();
    CoUninitialize();
    if (fault != 0) throw InputError(fmt::format("the file dialog gave no file (error {:#x})", fault));
    if (!chosen) return std::nullopt;
    return path.substr(0, path.find(L'\0'));
}

}  // namespace hadal
