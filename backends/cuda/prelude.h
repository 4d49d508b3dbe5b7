// The kernel dialect in NVRTC's words.

typedef unsigned int uint;

#define SH_FN static __device__ __forceinline__
#define SH_KERNEL(threads, resident_blocks) extern "C" __global__ __launch_bounds__(threads, resident_blocks)
#define SH_MORE_PARAMETERS
#define SH_BLOCK ((int)blockIdx.x)
#define SH_THREAD ((int)threadIdx.x)
#define SH_STRETCH 4

#define SH_GLOBAL
#define SH_ON_CHIP
#define SH_ON_CHIP_ARRAY __shared__ __align__(16)
#define SH_ON_CHIP_BARRIER() __syncthreads()
#define SH_GLOBAL_BARRIER() __syncthreads()
#define SH_ATOMIC_ADD atomicAdd
#define SH_ATOMIC_MAX atomicMax

#define SH_PRAGMA(text) _Pragma(#text)
#define SH_UNROLL(times) SH_PRAGMA(unroll times)
#define SH_UNROLL_ALL SH_PRAGMA(unroll)
#define SH_UNROLL_GPU(times) SH_UNROLL(times)

SH_FN float sh_fma(float a, float b, float c) {
    return fmaf(a, b, c);
}
SH_FN float sh_sqrt(float x) {
    return sqrtf(x);
}
SH_FN float sh_floor(float x) {
    return floorf(x);
}
SH_FN float sh_abs(float x) {
    return fabsf(x);
}
SH_FN uint sh_bits(float x) {
    return __float_as_uint(x);
}
SH_FN float sh_from_bits(uint bits) {
    return __uint_as_float(bits);
}
SH_FN uint sh_rotate(uint x, uint by) {
    return __funnelshift_l(x, x, by);
}
SH_FN uint sh_first_place(uint x) {
    return __ffs(__brev(x)) - 1;  // one instruction, where __clz takes two
}
SH_FN uint sh_bits_set(uint x) {
    return __popc(x);
}
// The compiler loses sight of where it came from, and so keeps it where it would have worked it out again.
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
    return __any_sync(__activemask(), condition);
}
