#pragma once

/// Compiles a function twice, and lets the program choose AVX2 when it starts. Neither version fuses a multiplication
/// with an addition, so both give the same bits.
#if defined(__x86_64__) && defined(__linux__)
#define COPPICE_WIDE_VECTORS [[gnu::target_clones("avx2", "default")]]
#else
#define COPPICE_WIDE_VECTORS
#endif
