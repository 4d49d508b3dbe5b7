#pragma once

// Compiles a function, and all that it calls, for each generation of x86 vectors; the loader picks one.
// Every operation is exact and none is reordered, so all give the same bits.
#if defined(__x86_64__) && !defined(__clang__) && __GNUC__ >= 12
#define SHOAL_VECTORISED __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define SHOAL_VECTORISED
#endif
