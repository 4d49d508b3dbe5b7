// The kernel dialect in OpenCL C 1.2's words.

#pragma OPENCL FP_CONTRACT OFF

// PoCL 3.1 crashes on an unrolled loop over __local memory unless its function is always inlined.
#define SH_FN static inline __attribute__((always_inline))
#ifdef SH_REGISTERS_ARE_CAPPED  // NVIDIA's compiler would work out a cap of its own from the required size
#define SH_KERNEL(threads, resident_blocks) __kernel
#else
#define SH_KERNEL(threads, resident_blocks) __kernel __attribute__((reqd_work_group_size(threads, 1, 1)))
#endif
#define SH_MORE_PARAMETERS
#define SH_BLOCK ((int)get_group_id(0))
#define SH_THREAD ((int)get_local_id(0))
#define SH_STRETCH 4

#define SH_GLOBAL __global
#define SH_ON_CHIP __local
#define SH_ON_CHIP_ARRAY __local __attribute__((aligned(16)))
#define SH_ON_CHIP_BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define SH_GLOBAL_BARRIER() barrier(CLK_GLOBAL_MEM_FENCE)
#define SH_ATOMIC_ADD atomic_add
#define SH_ATOMIC_MAX atomic_max

#define SH_PRAGMA(text) _Pragma(#text)
#define SH_UNROLL(times) SH_PRAGMA(unroll times)
#define SH_UNROLL_ALL SH_PRAGMA(unroll)
#define SH_UNROLL_GPU(times) SH_UNROLL(times)

SH_FN float sh_fma(float a, float b, float c) {
    return fma(a, b, c);
}
SH_FN float sh_sqrt(float x) {
    return sqrt(x);
}
SH_FN float sh_floor(float x) {
    return floor(x);
}
SH_FN float sh_abs(float x) {
    return fabs(x);
}
SH_FN uint sh_bits(float x) {
    return as_uint(x);
}
SH_FN float sh_from_bits(uint bits) {
    return as_float(bits);
}
SH_FN uint sh_rotate(uint x, uint by) {
    return rotate(x, by);
}
SH_FN uint sh_bits_set(uint x) {
    return popcount(x);
}
SH_FN uint sh_first_place(uint x) {
    return clz(x);
}

#ifdef __NV_CL_C_VERSION
SH_FN uint sh_keep(uint x) {
    asm volatile("" : "+r"(x));
    return x;
}
SH_FN uint sh_vote(uint word) {
    uint votes;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                 : "=r"(votes)
                 : "r"(word));
    return votes;
}
SH_FN bool sh_any_in_warp(bool condition) {
    uint any;
    asm volatile(
        "{ .reg .pred p; .reg .b32 m; activemask.b32 m; setp.ne.u32 p, %1, 0;"
        " vote.sync.any.pred p, p, m; selp.u32 %0, 1, 0, p; }"
        : "=r"(any)
        : "r"((uint)condition));
    return any != 0u;
}
#else
// It only chooses between two ways to one result, so a thread may answer for itself where OpenCL 1.2 has no vote.
SH_FN bool sh_any_in_warp(bool condition) {
    return condition;
}
#endif
