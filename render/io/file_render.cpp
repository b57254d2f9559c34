#include "render/io/file_render.hpp"

namespace hadal {
namespace {

using namespace std::chrono_literals;

// One is written while the next is rendered, and that one may then wait.
constexpr size_t waiting_bands = 1;
// How often a writer with nothing to do looks whether the job has failed or been cancelled.
constexpr auto idle_poll = 20ms;

template <class T>
std::vector<T> copy_of(std::span<const T> values) {
    return {values.begin(), values.end()};
}

}  // namespace

// A Band that outlasts the call that brought it.
struct FileRender::KeptBand {
    explicit KeptBand(const Band& from)
        : scene(from.scene),
          pixels(copy_of(from.pixels)),
          counts(copy_of(from.counts)),
          light(copy_of(from.light)),
          raw(copy_of(from.raw)),
          band{scene, from.first_row, from.rows, pixels, counts, light, raw} {}

    Scene scene;
    std::vector<Pixel> pixels;
    std::vector<double> counts;
    std::vector<LinearRgb> light;
    std::vector<RawSample> raw;
    Band band;  // refers to the members above
};

// The writer's work owns the file, so that an unfinished one is gone before the result is ready.
FileRender::FileRender(Engine& engine, std::unique_ptr<Export> file, const FileRequest& request)
    : queue_(std::make_shared<Queue>(waiting_bands)),
      handle_(engine.submit(
          {.scene = request.scene,
           .size = request.size,
           .output = file->output(),
           .priority = request.priority,
           .deliver = [queue = queue_](const Band& band) { queue->push(std::make_shared<KeptBand>(band)); },
           .samples = request.samples,
           .has_room = [queue = queue_] { return queue->has_room(); },
           .quantity = request.quantity})),
      writer_([this, &engine, file = std::move(file), request](const std::stop_token& stop) {
          return write(engine, *file, request, stop);
      }) {}

std::filesystem::path FileRender::write(Engine& engine, Export& file, const FileRequest& request,
                                        const std::stop_token& stop) try {
    const std::stop_callback cancel_job(stop, [this] { handle_->cancel(); });
    for (int rows = file.output() == Output::nothing ? 0 : request.size.height; rows > 0 && !stop.stop_requested();) {
        if (const auto kept = queue_->pop(idle_poll)) {
            engine.wake();
            file.write((*kept)->band);
            rows -= (*kept)->band.rows;
        } else if (is_ready(handle_->result)) {
            handle_->result.get();  // throws if the job failed; otherwise its last band has just come
        }
    }
    const Scene& scene = handle_->result.get();
    if (stop.stop_requested()) throw Cancelled();
    return file.finish(scene, request.if_taken);
} catch (...) {
    handle_->cancel();
    throw;
}

}  // namespace hadal
