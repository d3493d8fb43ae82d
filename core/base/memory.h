#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

#include <QString>

namespace coppice {

/// The bytes that this process may use: the machine's memory, or a limit set on the process or on its container.
std::int64_t memoryLimit();
/// As much of that as the process does not hold yet.
std::int64_t spareMemory();
/// The tightest memory limit on the control groups in `membership`, a file like /proc/self/cgroup, or on any group
/// above them. `mount` is where the groups are.
std::int64_t containerMemoryLimit(const QString& membership, const QString& mount);

/// Asks for large pages where the system has them: first touching small ones costs more than filling them.
void preferLargePages(void* block, std::size_t bytes);

template <class T>
struct BulkAllocator {
    using value_type = T;

    BulkAllocator() = default;
    template <class U>
    explicit BulkAllocator(const BulkAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        void* block = ::operator new(count * sizeof(T), alignmentFor(count));
        if (count * sizeof(T) >= largePage)
            preferLargePages(block, count * sizeof(T));
        return static_cast<T*>(block);
    }
    void deallocate(T* block, std::size_t count) { ::operator delete(block, alignmentFor(count)); }
    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }
    bool operator==(const BulkAllocator&) const = default;

private:
    static constexpr std::size_t largePage = std::size_t{2} << 20;
    static std::align_val_t alignmentFor(std::size_t count) {
        return std::align_val_t{count * sizeof(T) >= largePage ? largePage : alignof(std::max_align_t)};
    }
};

/// A vector for one value per row. Growing it leaves the new values unset, for parallel loops to fill.
template <class T>
using Buffer = std::vector<T, BulkAllocator<T>>;

} // namespace coppice
