#include "core/base/system.h"

#include "core/base/memory.h"

#include <QFile>
#include <QStringList>

#include <algorithm>
#include <clocale>
#include <csignal>
#include <limits>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace coppice {
namespace {

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

QString contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromLocal8Bit(file.readAll()) : QString();
}

/// The least that any limit leaves. Each counts its own kind of memory, of which the process holds so many bytes.
std::int64_t leastRoom(std::int64_t resident, std::int64_t mapped, std::int64_t data) {
    static const std::int64_t container = containerMemoryLimit("/proc/self/cgroup", "/sys/fs/cgroup");
    std::int64_t room = std::min<std::int64_t>(container, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) - resident;
    for (const auto& [resource, held] : {std::pair(RLIMIT_AS, mapped), std::pair(RLIMIT_DATA, data)})
        if (rlimit cap{}; getrlimit(resource, &cap) == 0)
            room = std::min(room, static_cast<std::int64_t>(std::min<rlim_t>(cap.rlim_cur, unlimited)) - held);
    return std::max<std::int64_t>(room, 0);
}

} // namespace

std::int64_t containerMemoryLimit(const QString& membership, const QString& mount) {
    std::int64_t limit = unlimited;
    for (const QString& line : contentOf(membership).split('\n', Qt::SkipEmptyParts)) {
        // Version 2 of control groups names no controllers.
        const QString controllers = line.section(':', 1, 1);
        if (!controllers.isEmpty() && !controllers.split(',').contains("memory"))
            continue;
        const QString top = controllers.isEmpty() ? mount : mount + "/memory";
        const QString name = controllers.isEmpty() ? "memory.max" : "memory.limit_in_bytes";
        const QStringList groups = line.section(':', 2).split('/', Qt::SkipEmptyParts);
        for (qsizetype depth = 0; depth <= groups.size(); ++depth)
            if (const qint64 bytes = contentOf((QStringList(top) + groups.first(depth) << name).join('/')).toLongLong();
                bytes > 0)
                limit = std::min<std::int64_t>(limit, bytes);
    }
    return limit;
}

std::int64_t memoryLimit() {
    return leastRoom(0, 0, 0);
}

std::int64_t spareMemory() {
    const QStringList pages = contentOf("/proc/self/statm").split(' ');
    const auto bytes = [&](int field) { return pages.value(field).toLongLong() * sysconf(_SC_PAGESIZE); };
    // Resident pages of files can be given up, so they don't count.
    return leastRoom(bytes(1) - bytes(2), bytes(0), bytes(5));
}

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#endif
}

/// Left alone, glibc keeps up to 64 MB for each thread.
void releaseFreedMemory() {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    mallopt(M_MMAP_THRESHOLD, 31 << 20); // it no longer adjusts itself once the other is set
    malloc_trim(0);
#endif
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

bool isStandardOutputDevice(const QString& path) {
    return path == "/dev/stdout" || path == "/dev/fd/1";
}

void surviveFileSizeLimit() {
    std::signal(SIGXFSZ, SIG_IGN);
}

std::shared_ptr<void> useUtf8OnThisThread() {
    static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return {nullptr, [earlier = uselocale(utf8)](void*) { uselocale(earlier); }};
}

QString runningProgram() {
    return QStringLiteral("/proc/self/exe");
}

void becomeExpendable() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "coppice-worker");
    const rlimit noDump{0, 0};
    setrlimit(RLIMIT_CORE, &noDump);
    if (QFile score("/proc/self/oom_score_adj"); score.open(QIODevice::WriteOnly))
        score.write("1000");
    // With room for a few messages in each pipe, neither process waits for the other.
    for (const int pipe : {STDIN_FILENO, STDOUT_FILENO})
        fcntl(pipe, F_SETPIPE_SZ, 1 << 19);
}

} // namespace coppice
