#include "render/backend/memory.hpp"

#include <algorithm>
#include <bit>

namespace hadal {
namespace {

constexpr size_t most_idle_bytes = size_t{768} << 20U;  // what one 4K job gives back when it ends
// Past this much in all, which 1080p does not reach, idle blocks make way for new ones.
constexpr size_t free_growth_bytes = size_t{640} << 20U;
constexpr size_t most_idle_blocks = 64;

// Rounds up to one of sixteen sizes an octave, so that blocks fit again after a small change of size.
size_t size_class(size_t bytes) {
    const size_t unit = std::max<size_t>(std::bit_floor(bytes) / 16, 4096);
    return (bytes / unit + 1) * unit;
}

}  // namespace

Array<std::byte> BlockCache::take(size_t bytes) {
    Block block{nullptr, size_class(bytes)};
    const std::scoped_lock lock(mutex_);
    const auto found = std::find_if(idle_.rbegin(), idle_.rend(), [&](Block b) { return b.bytes == block.bytes; });
    if (found != idle_.rend()) {
        block = *found;
        idle_bytes_ -= block.bytes;
        idle_.erase(std::next(found).base());
    } else {
        const size_t needed = used_bytes_ + block.bytes;
        shrink_to(std::max({most_used_bytes_, free_growth_bytes, needed}) - needed);
        block.memory = allocate_or_make_room(block.bytes);
    }
    used_bytes_ += block.bytes;
    most_used_bytes_ = std::max(most_used_bytes_, used_bytes_);
    return {static_cast<std::byte*>(block.memory),
            [this, size = block.bytes](void* memory) { give_back({memory, size}); }};
}

size_t BlockCache::idle_bytes() const {
    const std::scoped_lock lock(mutex_);
    return idle_bytes_;
}

void* BlockCache::allocate_or_make_room(size_t bytes) {
    try {
        return allocate_(bytes);
    } catch (const OutOfMemory&) {
        if (idle_.empty()) throw;
    }
    shrink_to(0);
    return allocate_(bytes);
}

void BlockCache::give_back(Block block) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(block);
    idle_bytes_ += block.bytes;
    used_bytes_ -= block.bytes;
    shrink_to(most_idle_bytes);
}

void BlockCache::shrink_to(size_t bytes) {
    while (idle_bytes_ > bytes || idle_.size() > most_idle_blocks) {
        release_(idle_.front().memory);
        idle_bytes_ -= idle_.front().bytes;
        idle_.erase(idle_.begin());
    }
}

}  // namespace hadal
