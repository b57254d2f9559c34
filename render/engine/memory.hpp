#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace hadal {

// Where memory lies: with the host, or with the back end. For the CPU back end both are the same.
enum class Side : uint8_t { host, backend };

// An array that a back end allocated. The host may read only arrays of Side::host.
template <class T>
using Array = std::unique_ptr<T[], std::function<void(void*)>>;  // NOLINT(*-avoid-c-arrays): unique_ptr's spelling

// Keeps blocks that were given back and hands them out again, so that a steady run of frames allocates nothing.
// Any thread may use it. It outlives its blocks.
class BlockCache {
public:
    using Allocate = std::function<void*(size_t)>;
    using Release = std::function<void(void*)>;

    BlockCache(Allocate allocate, Release release) : allocate_(std::move(allocate)), release_(std::move(release)) {}
    BlockCache(const BlockCache&) = delete;
    BlockCache(BlockCache&&) = delete;
    BlockCache& operator=(const BlockCache&) = delete;
    BlockCache& operator=(BlockCache&&) = delete;
    ~BlockCache() { shrink_to(0); }

    Array<std::byte> take(size_t bytes);

private:
    struct Block {
        void* memory;
        size_t bytes;
    };

    // If memory runs out, it releases the idle blocks and tries once more.
    void* allocate_or_make_room(size_t bytes);
    void give_back(Block block);
    void shrink_to(size_t bytes);

    Allocate allocate_;
    Release release_;
    std::mutex mutex_;
    std::vector<Block> idle_;  // oldest first
    size_t idle_bytes_ = 0;
};

}  // namespace hadal
