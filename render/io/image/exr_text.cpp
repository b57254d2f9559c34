// The text in an OpenEXR header. Unlike the C++ library, the C one checks each length against the file's.
#include <fmt/format.h>
#include <openexr.h>

#include <memory>

#include "render/io/image/image_text.hpp"
#include "render/io/input_file.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

int64_t read_at(exr_const_context_t /*context*/, void* source, void* bytes, uint64_t count, uint64_t offset,
                exr_stream_error_func_ptr_t /*report*/) {
    auto* file = static_cast<std::FILE*>(source);
    if (!seek_to(file, offset)) return -1;
    return static_cast<int64_t>(std::fread(bytes, 1, count, file));
}

int64_t size_of(exr_const_context_t /*context*/, void* source) {
    const std::optional<uint64_t> size = seek_to_end(static_cast<std::FILE*>(source));
    return size ? static_cast<int64_t>(*size) : -1;
}

}  // namespace

std::string scene_text_in_exr(std::FILE* file) {
    exr_context_initializer_t setup{};
    setup.size = sizeof(setup);
    setup.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};  // or it prints them
    setup.user_data = file;
    setup.read_fn = read_at;
    setup.size_fn = size_of;
    exr_context_t context = nullptr;
    const std::unique_ptr<exr_context_t, exr_result_t (*)(exr_context_t*)> owner(&context, exr_finish);
    if (const exr_result_t result = exr_start_read(&context, "image", &setup); result != EXR_ERR_SUCCESS) {
        throw InputError(fmt::format("damaged EXR: {}", exr_get_default_error_message(result)));
    }
    for (const char* name : {own_text_key, "Fraktaler3", "KallesFraktaler2+"}) {
        int32_t length = 0;
        const char* text = nullptr;
        if (exr_attr_get_string(context, 0, name, &length, &text) != EXR_ERR_SUCCESS || length <= 0) continue;
        const auto bytes = static_cast<size_t>(length);
        if (bytes > max_text_size) throw InputError(fmt::format("its text is over {} bytes long", max_text_size));
        return {text, bytes};
    }
    refuse_bare_image("EXR");
}

}  // namespace hadal
