// Template: the scan of sim/kernel/gather.h for a sheaf of tiles in which few are near. Two words of sim/kernel/bins.h
// tell who lies within reach along an axis, and each lane meets only those who do along all, still by ascending id.

#if $culls$
SH_FN void sh_$gather$_find_near(const sh_team* team, sh_word* near, const sh_real* work, const sh_real* window,
                                 int from) {
    SH_STORE const float* bins = team->store + $bins_at$ + from * $dimensions$;
    sh_real living[SH_STRETCH];
    sh_load_stretch(living, bins + 31 * SH_STRETCH);
    SH_EACH (n, SH_STRETCH) {
        const bool exists = $others$ % SH_SHEAF == 0 || (n * 32 < $others$ && from + n * 32 < $others$);
        const sh_mask looks = !exists ? SH_NONE : $always_due$ ? SH_ALL : sh_less(sh_splat(0.0f), work[0]);
        near[n] = sh_word_select(looks, $has_gaps$ ? sh_bits(living[n]) : sh_word_splat(~0u), sh_word_splat(0u));
    }
    SH_EACH (axis, $dimensions$) {
        const sh_real* range = window + axis * SH_BINS_WORDS;
        sh_real before[SH_STRETCH];
        sh_real last[SH_STRETCH];
        sh_pick_stretch(before, bins + axis * SH_SHEAF, sh_bits(range[SH_BINS_BEFORE]));
        sh_pick_stretch(last, bins + axis * SH_SHEAF, sh_bits(range[SH_BINS_LAST]));
        SH_EACH (n, SH_STRETCH) near[n] &= sh_bits(before[n]) ^ sh_bits(last[n]) ^ sh_bits(range[SH_BINS_WRAP]);
    }
}

// A lane that is done meets someone who is infinitely far away.
SH_FN void sh_$gather$_meet_at(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                               sh_$gather$_scan* scan, int from, sh_word place, sh_mask is_done) {
    sh_real other[$other_words$ + 1];
    sh_real offset[$dimensions$];
    sh_$gather$_pick(team, other, offset, me, world, scan, from, place, $periodic$);
#if $cards_at$ > 0
    sh_real card[4];
    sh_pick_stretch(card, team->store + scan->cards + from * 4, place);
    SH_EACH (axis, 2) offset[axis] = card[axis] - scan->view[SH_VIEW_ORIGIN + axis];
    SH_EACH (n, $carded_words$) other[$first_carded$ + n] = card[2 + n];
#endif
    if ($others_are_mortal$) other[$dimensions$] = sh_integer(1);
    offset[0] = sh_select(is_done, sh_integer(SH_INFINITY_BITS), offset[0]);

    sh_real* notes = scan->notes;
    const sh_word least = sh_bits(notes[SH_NOTES_LEAST]);
    notes[SH_NOTES_BIT] = sh_from_bits(sh_bit_at(place));
    sh_$gather$_one(team, work, me, other, offset, world, notes);
    scan->nearest = sh_word_select(sh_word_equal(least, sh_bits(notes[SH_NOTES_LEAST])), scan->nearest,
                                   sh_bits(other[$other_words$]));
}

// Finding and loading one takes a GPU longer than a cheap meeting does, so it has two cards under way.
SH_FN void sh_$gather$_meet_all(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                                sh_$gather$_scan* scan, int from, sh_word bits) {
    SH_UNROLL(1)
    for (; sh_any(sh_invert(sh_is_zero(bits))); bits = sh_after_first(bits)) {
        const sh_word first = sh_first_place(bits);
        sh_$gather$_meet_at(team, work, me, world, scan, from, first, SH_LANES > 1 ? sh_is_zero(bits) : SH_NONE);
#if $cards_at$ > 0
        bits = sh_after_first(bits);
        const sh_word second = sh_word_select(sh_is_zero(bits), first, sh_first_place(bits));
        sh_$gather$_meet_at(team, work, me, world, scan, from, second, sh_is_zero(bits));
#endif
    }
}

// It does nothing, and says so, if any lane has so many to meet that a plain scan is quicker. That is sooner on a
// device that is part empty, since each meeting waits for its load.
SH_FN bool sh_$gather$_culled(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                              sh_$gather$_scan* scan, sh_word* queue, int start) {
    sh_word near[SH_STRETCH];
    sh_$gather$_find_near(team, near, work, scan->window, start);
    sh_word count = sh_word_splat(0u);
    SH_EACH (n, SH_STRETCH) count += sh_bits_set(near[n]);
    const int end = $others$ % SH_SHEAF == 0 || start + SH_SHEAF < $others$ ? start + SH_SHEAF : $others$;
    const uint most = (uint)((end - start) * $near_in_1024$ * team->fullness) / (1024 * SH_FULL);
    if (sh_any_in_warp(sh_any(sh_word_less(sh_word_splat(most), count)))) return false;
    sh_$binning$_keep_on(team);
#if $cards_at$ > 0
    scan->cards = (int)sh_keep($cards_at$ + (sh_$gather$_is_folded(scan, 0) ? $view_words$ : 0) +
                               (sh_$gather$_is_folded(scan, 1) ? 2 * $view_words$ : 0));
    SH_EACH (axis, 2)
        scan->view[SH_VIEW_ORIGIN + axis] = sh_from_bits(sh_keep(sh_bits(scan->view[SH_VIEW_ORIGIN + axis])));
#endif

    SH_UNROLL(1)
    for (int from = start; from < end; from += 32) {
        const sh_word bits = sh_$gather$_without_me(me, from, near[0]);
        SH_EACH (n, SH_STRETCH - 1) near[n] = near[n + 1];
        sh_$gather$_meet_all(team, work, me, world, scan, from, bits);
#if $sifts$
        sh_$gather$_sift(team, work, me, world, scan, queue, from, $periodic$);
#endif
    }
    return true;
}
#endif
