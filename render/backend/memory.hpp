#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <vector>

namespace hadal {

// Where memory lies: with the host, or with the back end. For the CPU back end both are the same.
enum class Side : uint8_t { host, backend };

// There is no room for an allocation. Only the work that asked for it fails: the back end stays usable.
class OutOfMemory : public std::runtime_error {
public:
    explicit OutOfMemory(Side side)
        : std::runtime_error(side == Side::host ? "out of memory"
                                                : "out of memory on the GPU; choose a smaller size, or close other "
                                                  "programs that use the card") {}
};

// An array that a back end allocated. The host may read only arrays of Side::host.
template <class T>
using Array = std::unique_ptr<T[], std::function<void(void*)>>;  // NOLINT(*-avoid-c-arrays): unique_ptr's spelling

// Keeps blocks that were given back and hands them out again, so that a steady run of frames allocates nothing.
// Any thread may use it. It outlives its blocks.
class BlockCache {
public:
    using Allocate = std::function<void*(size_t)>;  // throws OutOfMemory
    using Release = std::function<void(void*)>;

    BlockCache(Allocate allocate, Release release) : allocate_(std::move(allocate)), release_(std::move(release)) {}
    BlockCache(const BlockCache&) = delete;
    BlockCache(BlockCache&&) = delete;
    BlockCache& operator=(const BlockCache&) = delete;
    BlockCache& operator=(BlockCache&&) = delete;
    ~BlockCache() { shrink_to(0); }

    Array<std::byte> take(size_t bytes);
    [[nodiscard]] size_t idle_bytes() const;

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
    mutable std::mutex mutex_;
    std::vector<Block> idle_;  // oldest first
    size_t idle_bytes_ = 0;
    size_t used_bytes_ = 0;
    size_t most_used_bytes_ = 0;  // so far
};

}  // namespace hadal
