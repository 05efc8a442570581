#pragma once

// Marks a function that is compiled for several instruction sets, of which the best is picked at run time.
// Thread sanitizers cannot start under the resolver, and other compilers spell the targets differently.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    __GNUC__ >= 12
#define GRUNDY_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#elif defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GRUNDY_VECTORISED [[gnu::target_clones("avx2", "default")]]
#else
#define GRUNDY_VECTORISED
#endif
