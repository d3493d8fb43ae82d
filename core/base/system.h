#pragma once

#include <QString>

#include <cstdio>
#include <memory>

// What neither Qt nor the standard library offers. Only system.cpp, which also defines memory.h, knows the system.

/// Compiles a function for AVX2 too, and lets the loader choose. Each lane works as before, so results stay the same.
#if defined(__x86_64__) && defined(__GLIBC__)
#define COPPICE_WIDE_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define COPPICE_WIDE_VECTORS
#endif

namespace coppice {

bool isTerminal(std::FILE* stream);
/// Whether the path is the system's name for standard output.
bool isStandardOutputDevice(const QString& path);
/// A limit on file size is then an error like a full disk, and does not end the program.
void surviveFileSizeLimit();
/// Hands back to the system the large blocks that the allocator has kept for later.
void releaseFreedMemory();

/// While the result is held, C libraries take this thread's text for UTF-8.
[[nodiscard]] std::shared_ptr<void> useUtf8OnThisThread();

/// A path that starts the running program, even after an upgrade has replaced its file.
QString runningProgram();
/// Makes this process end with its parent, and be the first to go when memory runs out.
void becomeExpendable();

} // namespace coppice
