#include "core/base/memory.h"

#include <QtGlobal>

#include <algorithm>
#include <limits>

#ifdef Q_OS_UNIX
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace coppice {

std::int64_t memoryLimit() {
    std::uint64_t limit = std::numeric_limits<std::int64_t>::max();
#ifdef Q_OS_UNIX
    limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit cap{};
        if (getrlimit(resource, &cap) == 0)
            limit = std::min<std::uint64_t>(limit, cap.rlim_cur);
    }
#endif
    return static_cast<std::int64_t>(limit);
}

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#endif
}

} // namespace coppice
