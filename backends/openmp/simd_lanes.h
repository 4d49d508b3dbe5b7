// The vocabulary of sim/kernel/one_lane.h for a SIMD register of agents.

#define SH_LANES SH_SIMD_LANES

typedef float sh_real __attribute__((vector_size(4 * SH_LANES)));
typedef uint sh_word __attribute__((vector_size(4 * SH_LANES)));
typedef int sh_signed __attribute__((vector_size(4 * SH_LANES)));

#define SH_BY_LANE(T, expression)                                            \
    T result;                                                                \
    SH_UNROLL(16)                                                            \
    for (int lane = 0; lane < SH_LANES; ++lane) result[lane] = (expression); \
    return result

SH_FN sh_word sh_bits(sh_real x) {
    return (sh_word)x;
}
SH_FN sh_real sh_from_bits(sh_word bits) {
    return (sh_real)bits;
}
SH_FN sh_word sh_word_splat(uint x) {
    return sh_word{} + x;
}
SH_FN sh_real sh_splat(float x) {
    return x - sh_real{};
}
SH_FN float sh_lane(sh_real x, int lane) {
    return x[lane];
}
SH_FN sh_word sh_lane_numbers() {
    SH_BY_LANE(sh_word, lane);
}

SH_FN sh_real sh_load(const float* from) {
    sh_real x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
}
SH_FN void sh_save(float* to, sh_real x) {
    __builtin_memcpy(to, &x, sizeof x);
}

SH_FN sh_real sh_abs(sh_real x) {
    return sh_from_bits(sh_bits(x) & 0x7fffffffu);
}
SH_FN sh_word sh_word_least(sh_word a, sh_word b) {
    return b < a ? b : a;
}
SH_FN sh_word sh_rotate(sh_word x, sh_word by) {
    return (x << by) | (x >> (32u - by));
}
SH_FN sh_real sh_to_real(sh_word x) {
    return __builtin_convertvector((sh_signed)x, sh_real);
}
SH_FN sh_word sh_truncate(sh_real x) {
    return (sh_word) __builtin_convertvector(x, sh_signed);
}

// The first place of a tile is the lowest bit, which can be cleared without being found.
#define SH_PLACE_OF_BIT(bit) (bit)
SH_FN sh_word sh_bits_later(sh_word bits, int places) {
    return bits << places;
}
SH_FN sh_word sh_bit_at(sh_word place) {
    return 1u << place;
}
SH_FN sh_word sh_after_first(sh_word bits) {
    return bits & (bits - 1u);
}
// From the exponent of that bit as a float. It is below 32 even if there is none.
SH_FN sh_word sh_first_place(sh_word bits) {
    return ((sh_bits(sh_to_real(bits & -bits)) >> 23) + 1u) & 31u;
}

#if SH_LANES == 16  // AVX-512, whose masks have registers of their own

#include <immintrin.h>

typedef __mmask16 sh_mask;
#define SH_ALL ((sh_mask)0xffff)
#define SH_NONE ((sh_mask)0)

SH_FN sh_mask sh_less(sh_real a, sh_real b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
SH_FN sh_mask sh_at_most(sh_real a, sh_real b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
SH_FN sh_mask sh_equal(sh_real a, sh_real b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}
SH_FN sh_mask sh_word_less(sh_word a, sh_word b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}
SH_FN sh_mask sh_word_equal(sh_word a, sh_word b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}
SH_FN sh_real sh_select(sh_mask m, sh_real a, sh_real b) {
    return _mm512_mask_blend_ps(m, b, a);
}
SH_FN sh_word sh_word_select(sh_mask m, sh_word a, sh_word b) {
    return (sh_word)_mm512_mask_blend_epi32(m, (__m512i)b, (__m512i)a);
}
// Like the selects that they stand for, min and max give their second operand for a NaN or a tie.
SH_FN sh_real sh_keep_less(sh_mask m, sh_real x, sh_real best) {
    return _mm512_mask_min_ps(best, m, x, best);
}
SH_FN sh_real sh_keep_more(sh_mask m, sh_real x, sh_real best) {
    return _mm512_mask_max_ps(best, m, x, best);
}
SH_FN uint sh_lanes_on(sh_mask m) {
    return m;
}
SH_FN sh_real sh_fma(sh_real a, sh_real b, sh_real c) {
    return _mm512_fmadd_ps(a, b, c);
}
SH_FN sh_real sh_sqrt(sh_real x) {
    return _mm512_sqrt_ps(x);
}
SH_FN sh_real sh_floor(sh_real x) {
    return _mm512_floor_ps(x);
}
// One of the 32 words from `from` on, for each lane.
SH_FN sh_real sh_pick(const float* from, sh_word place) {
    return _mm512_permutex2var_ps(sh_load(from), (__m512i)place, sh_load(from + 16));
}
SH_FN sh_real sh_gather(const float* from, sh_word at) {
    return _mm512_i32gather_ps((__m512i)at, from, 4);
}
// Lanes often read words that lie together, such as those of adjacent cells, and two loads cost far less than
// a gather. They stay within the store or the data buffer, each of which has words to spare at both ends.
SH_FN sh_word sh_read(const float* store, sh_word at) {
    const uint first = at[0] - 15u;
    const __m512i within = (__m512i)(at - first);
    if (_mm512_cmpgt_epu32_mask(within, _mm512_set1_epi32(31)) != 0) return (sh_word)sh_gather(store, at);
    return (sh_word)sh_pick(store + first, (sh_word)within);
}

#else

typedef sh_signed sh_mask;
#define SH_ALL (~sh_mask{})
#define SH_NONE (sh_mask{})

SH_FN sh_mask sh_less(sh_real a, sh_real b) {
    return a < b;
}
SH_FN sh_mask sh_at_most(sh_real a, sh_real b) {
    return a <= b;
}
SH_FN sh_mask sh_equal(sh_real a, sh_real b) {
    return a == b;
}
SH_FN sh_mask sh_word_less(sh_word a, sh_word b) {
    return (sh_signed)a < (sh_signed)b;
}
SH_FN sh_mask sh_word_equal(sh_word a, sh_word b) {
    return a == b;
}

#if SH_LANES == 8  // AVX2

#include <immintrin.h>

SH_FN sh_real sh_select(sh_mask m, sh_real a, sh_real b) {
    return _mm256_blendv_ps(b, a, (sh_real)m);
}
SH_FN uint sh_lanes_on(sh_mask m) {
    return _mm256_movemask_ps((sh_real)m);
}
SH_FN sh_real sh_fma(sh_real a, sh_real b, sh_real c) {
    return _mm256_fmadd_ps(a, b, c);
}
SH_FN sh_real sh_sqrt(sh_real x) {
    return _mm256_sqrt_ps(x);
}
SH_FN sh_real sh_floor(sh_real x) {
    return _mm256_floor_ps(x);
}
SH_FN sh_real sh_gather(const float* from, sh_word at) {
    return _mm256_i32gather_ps(from, (__m256i)at, 4);
}
SH_FN sh_real sh_pick(const float* from, sh_word place) {
    const auto of_eight = [&](int n) { return _mm256_permutevar8x32_ps(sh_load(from + 8 * n), (__m256i)place); };
    const auto of_sixteen = [&](int n) {
        return _mm256_blendv_ps(of_eight(n), of_eight(n + 1), (sh_real)(place << 28));
    };
    return _mm256_blendv_ps(of_sixteen(0), of_sixteen(2), (sh_real)(place << 27));
}

#else  // any other processor

SH_FN sh_real sh_select(sh_mask m, sh_real a, sh_real b) {
    return (sh_real)((m & (sh_mask)a) | (~m & (sh_mask)b));
}
SH_FN uint sh_lanes_on(sh_mask m) {
    return (m[0] & 1) | (m[1] & 2) | (m[2] & 4) | (m[3] & 8);
}
SH_FN sh_real sh_fma(sh_real a, sh_real b, sh_real c) {
    SH_BY_LANE(sh_real, sh_fma(a[lane], b[lane], c[lane]));
}
SH_FN sh_real sh_sqrt(sh_real x) {
    SH_BY_LANE(sh_real, sh_sqrt(x[lane]));
}
SH_FN sh_real sh_floor(sh_real x) {
    SH_BY_LANE(sh_real, sh_floor(x[lane]));
}
SH_FN sh_real sh_gather(const float* from, sh_word at) {
    SH_BY_LANE(sh_real, from[at[lane]]);
}
SH_FN sh_real sh_pick(const float* from, sh_word place) {
    return sh_gather(from, place);
}

#endif

SH_FN sh_word sh_read(const float* store, sh_word at) {
    return (sh_word)sh_gather(store, at);
}
SH_FN sh_word sh_word_select(sh_mask m, sh_word a, sh_word b) {
    return (sh_word)sh_select(m, (sh_real)a, (sh_real)b);
}
SH_FN sh_real sh_keep_less(sh_mask m, sh_real x, sh_real best) {
    return sh_select(m, x < best ? x : best, best);
}
SH_FN sh_real sh_keep_more(sh_mask m, sh_real x, sh_real best) {
    return sh_select(m, best < x ? x : best, best);
}

#endif

SH_FN sh_mask sh_both(sh_mask a, sh_mask b) {
    return a & b;
}
SH_FN sh_mask sh_either(sh_mask a, sh_mask b) {
    return a | b;
}
SH_FN sh_mask sh_invert(sh_mask m) {
    return ~m;
}
SH_FN bool sh_any(sh_mask m) {
    return sh_lanes_on(m) != 0u;
}

SH_FN uint sh_vote(sh_word word) {
    return sh_lanes_on(sh_invert(sh_word_equal(word, sh_word_splat(0u))));
}

SH_FN sh_word sh_bits_set(sh_word x) {
    x -= (x >> 1) & 0x55555555u;
    x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);
    return (((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
}

SH_FN void sh_load_stretch(sh_real* to, const float* from) {
    *to = sh_splat(*from);
}
SH_FN void sh_load_either_stretch(sh_real* to, sh_mask m, const float* a, const float* b, int at) {
    *to = sh_select(m, sh_splat(a[at]), sh_splat(b[at]));
}

SH_FN sh_real sh_pick_either(sh_mask m, const float* a, const float* b, sh_word place) {
    return sh_select(m, sh_pick(a, place), sh_pick(b, place));
}

SH_FN void sh_pick_stretch(sh_real* to, const float* from, sh_word place) {
    *to = sh_pick(from, place);
}
SH_FN void sh_read_stretch(sh_real* to, const float* store, sh_word place, int at) {
    *to = sh_gather(store + at, place);
}

SH_FN sh_word sh_read_common(const float* store, sh_word address) {
    return sh_word_splat(sh_bits(store[address[0]]));
}

#define SH_SEND(how)                                          \
    for (uint on = sh_lanes_on(m); on != 0u; on &= on - 1u) { \
        const int lane = __builtin_ctz(on);                   \
        how((int*)store + address[lane], (int)value[lane]);   \
    }

SH_FN void sh_send_sum(float* store, sh_word address, sh_word value, sh_mask m){SH_SEND(SH_ATOMIC_ADD)} SH_FN
    void sh_send_highest(float* store, sh_word address, sh_word value, sh_mask m) {
    SH_SEND(SH_ATOMIC_MAX)
}
