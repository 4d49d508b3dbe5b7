// Template: the kernel dialect in g++'s and clang's words. A block is one thread, and the host says which.

typedef __SIZE_TYPE__ size_t;
typedef unsigned int uint;

#define SH_FN static inline __attribute__((always_inline))
#define SH_KERNEL(threads, resident_blocks) extern "C"
#define SH_MORE_PARAMETERS , int sh_block
#define SH_BLOCK sh_block
#define SH_THREAD 0
#define SH_SIMD_LANES $lanes$
#define SH_STRETCH 1

#define SH_GLOBAL
#define SH_ON_CHIP
#define SH_ON_CHIP_ARRAY __attribute__((aligned(64)))
#define SH_ON_CHIP_BARRIER()
#define SH_GLOBAL_BARRIER()

#define SH_PRAGMA(text) _Pragma(#text)
#define SH_UNROLL(times) SH_PRAGMA(GCC unroll times)
#define SH_UNROLL_ALL SH_UNROLL(4096)
#define SH_UNROLL_GPU(times)

SH_FN float sh_fma(float a, float b, float c) {
    return __builtin_fmaf(a, b, c);
}
SH_FN float sh_sqrt(float x) {
    return __builtin_sqrtf(x);
}
SH_FN float sh_floor(float x) {
    return __builtin_floorf(x);
}
SH_FN float sh_abs(float x) {
    return __builtin_fabsf(x);
}
SH_FN uint sh_bits(float x) {
    return __builtin_bit_cast(uint, x);
}
SH_FN float sh_from_bits(uint bits) {
    return __builtin_bit_cast(float, bits);
}
SH_FN uint sh_rotate(uint x, uint by) {
    return (x << by) | (x >> (32u - by));
}
SH_FN uint sh_first_place(uint x) {
    return __builtin_clz(x);
}
SH_FN bool sh_any_in_warp(bool condition) {
    return condition;
}

// A world has one thread, so nothing here need be atomic.
SH_FN int sh_add_to(int* word, int value) {
    const int before = *word;
    *word = (int)((uint)before + (uint)value);
    return before;
}
SH_FN void sh_raise_to(int* word, int value) {
    *word = value > *word ? value : *word;
}
#define SH_ATOMIC_ADD sh_add_to
#define SH_ATOMIC_MAX sh_raise_to
