// The vocabulary that kernels are written in, for a thread that carries one agent.
// Whatever touches memory is a macro, because its address space is not yet known.

#define SH_LANES 1

typedef float sh_real;
typedef uint sh_word;
typedef int sh_signed;
typedef bool sh_mask;

#define SH_ALL true
#define SH_NONE false

SH_FN sh_real sh_splat(float x) {
    return x;
}
SH_FN sh_word sh_word_splat(uint x) {
    return x;
}
SH_FN float sh_lane(sh_real x, int lane) {
    return x;
}
SH_FN sh_word sh_lane_numbers() {
    return 0u;
}
SH_FN sh_real sh_to_real(sh_word x) {
    return (float)(int)x;
}
SH_FN sh_word sh_truncate(sh_real x) {
    return (uint)(int)x;
}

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
    return (int)a < (int)b;
}
SH_FN sh_mask sh_word_equal(sh_word a, sh_word b) {
    return a == b;
}

SH_FN sh_mask sh_both(sh_mask a, sh_mask b) {
    return a & b;
}
SH_FN sh_mask sh_either(sh_mask a, sh_mask b) {
    return a | b;
}
SH_FN sh_mask sh_invert(sh_mask m) {
    return !m;
}
SH_FN bool sh_any(sh_mask m) {
    return m;
}
SH_FN sh_real sh_select(sh_mask m, sh_real a, sh_real b) {
    return m ? a : b;
}
SH_FN sh_word sh_word_select(sh_mask m, sh_word a, sh_word b) {
    return m ? a : b;
}
SH_FN sh_real sh_keep_less(sh_mask m, sh_real x, sh_real best) {
    return sh_both(m, x < best) ? x : best;
}
SH_FN sh_real sh_keep_more(sh_mask m, sh_real x, sh_real best) {
    return sh_both(m, best < x) ? x : best;
}

SH_FN sh_word sh_word_least(sh_word a, sh_word b) {
    return b < a ? b : a;
}

// A word's bits stand for the 32 places of a tile. The first is the highest, which a GPU finds in one instruction.
#define SH_PLACE_OF_BIT(bit) (31 - (bit))
SH_FN sh_word sh_bits_later(sh_word bits, int places) {
    return bits >> places;
}
SH_FN sh_word sh_bit_at(sh_word place) {
    return 0x80000000u >> place;
}
SH_FN sh_word sh_after_first(sh_word bits) {
    return bits & (0x7fffffffu >> (sh_first_place(bits) & 31u));
}

#define sh_pick(from, place) (*(SH_STORE const float*)((SH_STORE const char*)(from) + ((place) << 2)))
#define sh_pick_either(m, a, b, place) sh_pick((m) ? (a) : (b), place)
#define sh_load(from) (*(from))
#define sh_save(to, x) (*(to) = (x))
#define sh_read(store, address) sh_bits((store)[address])
#define sh_read_common sh_read
#define sh_send_sum(store, address, value, m) \
    if (m) SH_ATOMIC_ADD((SH_STORE int*)(store) + (address), (int)(value))
#define sh_send_highest(store, address, value, m) \
    if (m) SH_ATOMIC_MAX((SH_STORE int*)(store) + (address), (int)(value))

// A stretch is the next SH_STRETCH words from an aligned place, each for every lane, or from one of two places by lane.
// CUDA and OpenCL take four in one load, which a GPU's compiler would not always find for itself.
#if SH_STRETCH == 4
#define sh_load_stretch(to, from)                                               \
    do {                                                                        \
        const float4 four = *(SH_STORE const float4*)(from);                    \
        (to)[0] = four.x, (to)[1] = four.y, (to)[2] = four.z, (to)[3] = four.w; \
    } while (false)
#define sh_save_stretch(to, from)                                                       \
    do {                                                                                \
        float4 four;                                                                    \
        four.x = (from)[0], four.y = (from)[1], four.z = (from)[2], four.w = (from)[3]; \
        *(SH_STORE float4*)(to) = four;                                                 \
    } while (false)
#else
#define sh_load_stretch(to, from) ((to)[0] = *(SH_STORE const float*)(from))
#endif
#define sh_load_either_stretch(to, m, a, b, at) sh_load_stretch(to, ((m) ? (a) : (b)) + (at))
#define sh_pick_stretch(to, from, place) sh_load_stretch(to, (SH_STORE const char*)(from) + (place) * (4 * SH_STRETCH))
#define sh_read_stretch(to, store, place, at) sh_load_stretch(to, (store) + (place) + (at))
