// Stands in for ffmpeg.exe under Wine, where no Linux program can be a child. It leaves its folder, arguments and input
// in $RELAY, and ends as the real ffmpeg did, which test_wine.py runs on them.
#include <fcntl.h>
#include <io.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <thread>

#include "app/platform/process_setup.hpp"

int main(int argc, char** argv) {
    namespace fs = std::filesystem;
    const fs::path folder = _wgetenv(L"RELAY");
    std::ofstream request(folder / "draft", std::ios::binary);
    request << fs::current_path().string();
    for (const std::string& argument : hadal::set_up_process(argc, argv)) request << '\0' << argument;
    request.close();
    _setmode(0, _O_BINARY);
    std::ios::sync_with_stdio(false);
    std::ofstream(folder / "input", std::ios::binary) << std::cin.rdbuf();
    fs::rename(folder / "draft", folder / "request");

    while (!fs::exists(folder / "status")) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::cout << std::ifstream(folder / "output", std::ios::binary).rdbuf();
    std::cerr << std::ifstream(folder / "errors", std::ios::binary).rdbuf();
    int status = 1;
    std::ifstream(folder / "status") >> status;
    fs::remove(folder / "status");
    return status;
}
