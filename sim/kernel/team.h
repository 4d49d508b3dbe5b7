// A team of SH_TEAM threads runs one world, and each thread carries SH_LANES agents at a time.
// On a GPU the team is many threads of one lane; on a CPU it is one thread of many SIMD lanes.
// All that a world holds is in its store, an array of 32-bit words laid out by field.

#if SH_STORE_IS_ON_CHIP
#define SH_STORE SH_ON_CHIP
#define SH_SYNC() SH_ON_CHIP_BARRIER()
#else
#define SH_STORE SH_GLOBAL
#define SH_SYNC() SH_GLOBAL_BARRIER()
#endif

typedef struct {
    SH_STORE float* store;
    SH_GLOBAL const float* data;  // of the whole launch
    int worlds;                   // in the block
    int fullness;                 // of the device, out of SH_FULL
    int slot;                     // of its own among them
    int thread;
    int step;
    bool active;  // if not, the team only keeps its block company at the barriers
} sh_team;

// The frame sees a struct of the rules as an array of words. Unrolled, those arrays become registers.
#define SH_EACH(word, words) SH_UNROLL_ALL for (int word = 0; word < (words); ++word)

// Gives each thread, in turn, its share of `count` agents: SH_LANES of them, from `first` on.
// The step shows the compiler when one turn is all.
#define SH_FOR_SHARE(first, count)                                             \
    SH_UNROLL_GPU(1)                                                           \
    for (int first = team->thread * SH_LANES; team->active && first < (count); \
         first = (count) <= SH_TEAM * SH_LANES ? (count) : first + SH_TEAM * SH_LANES)

// `turn` is an sh_turn (sim/glue/world.h).
#define SH_THINK_PARAMETERS \
    const sh_team *team, sh_real *outputs, const sh_real *inputs, sh_real *me, const sh_real *world, const sh_real *turn

// The words of sh_notes, sh_view and sh_bin_range (sim/glue/world.h).
enum { SH_NOTES_PLACE, SH_NOTES_OWN_PLACE, SH_NOTES_BIT, SH_NOTES_BITS, SH_NOTES_LEAST, SH_NOTES_TERMS };
enum { SH_VIEW_ORIGIN = 1, SH_VIEW_IS_FOLDED = 4, SH_VIEW_WORDS = 7 };
enum { SH_BINS_BEFORE, SH_BINS_LAST, SH_BINS_WRAP, SH_BINS_WORDS };

#define SH_INFINITY_BITS 0x7f800000

// A tile is 32 agents, who have a bit each in a word. A sheaf is the tiles whose words are loaded at once.
#define SH_SHEAF (32 * SH_STRETCH)

SH_FN SH_STORE int* sh_change_flag(SH_STORE float* store) {
    return (SH_STORE int*)store + SH_CHANGED_AT;
}
SH_FN void sh_note_change(const sh_team* team) {
    SH_ATOMIC_MAX(sh_change_flag(team->store), 1);
}

SH_FN sh_real sh_integer(int value) {
    return sh_from_bits(sh_word_splat((uint)value));
}

SH_FN sh_mask sh_is_zero(sh_word word) {
    return sh_word_equal(word, sh_word_splat(0u));
}

SH_FN void sh_load_world(const sh_team* team, sh_real* world) {
    SH_EACH (word, SH_WORLD_WORDS) world[word] = sh_splat(team->store[SH_WORLD_AT + word]);
    world[SH_WORLD_WORDS] = sh_integer(team->step);
}

SH_FN bool sh_has_faulted(const sh_team* team) {
    return SH_CAN_FAULT && sh_any(sh_word_less(sh_word_splat(0u), sh_bits(sh_splat(team->store[0]))));
}

// For work within a step that keeps only `threads` of a team busy. A few of the block's threads do it for all its
// worlds, and so share a warp where each world would have taken one. The warps take turns, since a multiprocessor
// gives each its own quarter. 0 leaves the team as it is.
SH_FN void sh_regroup(sh_team* crew, const sh_team* team, int threads) {
    *crew = *team;
#if SH_IS_GPU
    if (threads == 0 || threads >= SH_TEAM) return;
    const int turns =
        SH_BLOCK_THREADS > 4 * SH_WARP && SH_BLOCK_THREADS - SH_WORLDS_PER_BLOCK * threads >= 3 * SH_WARP ? 4 : 1;
    const int place = SH_THREAD - ((team->step + SH_BLOCK) & (turns - 1)) * SH_WARP;
    const bool has_world = (uint)place < (uint)(team->worlds * threads);
    crew->slot = has_world ? place / threads : team->slot;
    crew->thread = has_world ? place % threads : threads;
    crew->store += (crew->slot - team->slot) * SH_STORE_WORDS;
    if (SH_WORLDS_PER_BLOCK > 1)
        crew->active = team->step < (int)sh_bits(crew->store[SH_STEPS_AT]) && !sh_has_faulted(crew);
#endif
}
