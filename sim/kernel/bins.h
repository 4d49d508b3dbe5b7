// Template: before a phase, for each tile of 32 others, each axis and each bin (sim/glue/bins.h), a word with a bit for
// each of the living in that bin or a lower one.

// The store of a world in the block. In global memory, a spare team has that of the last.
SH_FN SH_STORE float* sh_$gather$_store_of(const sh_team* team, int slot) {
    const int own = SH_STORE_IS_ON_CHIP || team->slot < team->worlds ? team->slot : team->worlds - 1;
    return team->store + (slot - own) * SH_STORE_WORDS;
}

// Where too many are near, binning is wasted. So it lapses after a step in which no warp used it, and is tried again
// now and then. Steps write and read two words in turn, which all the worlds of a block share.
SH_FN SH_STORE float* sh_$gather$_lapse(const sh_team* team, int step) {
    return sh_$gather$_store_of(team, 0) + $lapse_at$ + (step & 1);
}
SH_FN bool sh_$gather$_is_on(const sh_team* team) {
    return ((team->step & 31) == 0) | ((int)sh_bits(*sh_$gather$_lapse(team, team->step)) == team->step);
}
SH_FN void sh_$gather$_keep_on(const sh_team* team) {
    *sh_$gather$_lapse(team, team->step + 1) = sh_from_bits((uint)team->step + 1u);
}

#if $cards_at$ > 0
// An agent's card is its position and the next two words, for each way in which the two axes may be folded.
SH_FN void sh_$gather$_write_cards(const sh_team* team, const sh_real* other, const sh_real* world, int id) {
    sh_real folded[2] = {other[0], other[1]};
    sh_fold_position(team, folded, world);
    SH_EACH (view, 4) {
        sh_real card[4] = {view & 1 ? folded[0] : other[0], view & 2 ? folded[1] : other[1], 0.0f, 0.0f};
        SH_EACH (n, $carded_words$) card[2 + n] = other[$first_carded$ + n];
        sh_save_stretch(team->store + $cards_at$ + view * $view_words$ + id * 4, card);
    }
}
#endif

// A warp's lanes first stand for the agents, and vote on each digit of their bins. Then they stand for the bins.
SH_FN void sh_$gather$_bin_tile(const sh_team* team, int tile) {
    const int wide = SH_WARP * SH_LANES;
    const int lane = SH_THREAD & (SH_WARP - 1);
    sh_real world[SH_WORLD_WORDS + 1];
    sh_load_world(team, world);
    uint present = 0u;
    uint digits[$dimensions$ * 5];
    SH_EACH (n, $dimensions$ * 5) digits[n] = 0u;
    SH_EACH (part, 32 / wide) {
        sh_real others[$other_words$ + 1];
        sh_real own[3] = {sh_splat(0.0f), sh_splat(0.0f), sh_splat(0.0f)};
        const int first = tile * 32 + SH_PLACE_OF_BIT(lane + part * wide);
        sh_load_$Other$s(team, others, $others_capacity$ % 32 == 0 || first < $others_capacity$ ? first : 0, 0);
#if $cards_at$ > 0
        sh_$gather$_write_cards(team, others, world, first);
#endif
        sh_$gather$_bins(team, own, others, world);
        const sh_word lives = $others_are_mortal$ ? sh_bits(others[$dimensions$]) : sh_word_splat(1u);
        const sh_mask exists = sh_word_less(sh_lane_numbers() + (uint)first, sh_word_splat($others$u));
        present |= ($has_gaps$ ? sh_vote(sh_word_select(exists, lives, sh_word_splat(0u))) : ~0u) << part * wide;
        SH_EACH (n, $dimensions$ * 5) digits[n] |= sh_vote(sh_bits(own[n / 5]) & 1u << n % 5) << part * wide;
    }
    SH_STORE float* bins =
        team->store + $bins_at$ + (uint)tile / SH_STRETCH * $dimensions$ * SH_SHEAF + (uint)tile % SH_STRETCH;
    SH_EACH (part, 32 / wide) {
        const sh_word bin = sh_lane_numbers() + (uint)(lane + part * wide);
        SH_EACH (axis, $dimensions$) {
            sh_word is_within = sh_word_splat(~0u);
            SH_EACH (digit, 5) {
                const sh_word has = (sh_word)((sh_signed)(bin << (31 - digit)) >> 31);
                is_within = (~digits[axis * 5 + digit] & (has | is_within)) | (has & is_within);
            }
            sh_save(bins + axis * SH_SHEAF + (lane + part * wide) * SH_STRETCH, sh_from_bits(present & is_within));
        }
    }
}

// Only a whole warp can vote, so the block's whole warps share the tiles of all its worlds.
SH_FN void sh_$gather$_bin(const sh_team* team) {
    if (!sh_$gather$_is_on(team)) return;
    const int tiles = ($others$ + 31) / 32;
#if !$warps_cross_worlds$
    SH_UNROLL_GPU(1)
    for (int tile = team->thread / SH_WARP; team->active && tile < tiles;
         tile = tiles <= SH_TEAM / SH_WARP ? tiles : tile + SH_TEAM / SH_WARP)
        sh_$gather$_bin_tile(team, tile);
#else
    const int warps = SH_BLOCK_THREADS / SH_WARP;
    SH_UNROLL(1)
    for (int n = SH_THREAD / SH_WARP; SH_THREAD < warps * SH_WARP && n < team->worlds * tiles; n += warps) {
        sh_team other = *team;
        other.store = sh_$gather$_store_of(team, n / tiles);
        sh_$gather$_bin_tile(&other, n % tiles);
    }
#endif
    if (!$periodic$) SH_SYNC();  // or else folding follows, and ends with one
}
