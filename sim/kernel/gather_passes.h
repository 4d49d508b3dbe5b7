// Template: the passes of sim/kernel/gather.h that follow its scan (sim/compiler/passes.hpp).

#if $sifts$
// Each lane that is not done takes the first of its bits, which stand for the 32 agents from `from` on.
SH_FN void sh_$gather$_visit(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                             sh_$gather$_scan* scan, int from, sh_word bits, sh_mask is_done, bool folds) {
    const int sifted[$sifted_words$ + 1] = {$sifted$};
    sh_real other[$other_words$ + 1];
    sh_real offset[$dimensions$];
    sh_real after[$work_words$];
    // A register's lanes would have to pick from both views, which costs more than wrapping does.
    sh_$gather$_pick(team, other, offset, me, world, scan, from, sh_first_place(bits), folds && SH_LANES == 1);
    SH_EACH (word, $work_words$) after[word] = work[word];
    sh_$gather$_sifted(team, after, me, other, offset, world, scan->notes);
    SH_EACH (n, $sifted_words$) work[sifted[n]] = sh_select(is_done, work[sifted[n]], after[sifted[n]]);
}

// Once the tile from `from` on has been scanned. Lanes wait for the one with most to visit. So a GPU's threads, which
// can each be in another tile, first queue up to 32 tiles, over which their shares are more even.
SH_FN void sh_$gather$_sift(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                            sh_$gather$_scan* scan, sh_word* queue, int from, bool folds) {
    sh_word bits = sh_$gather$_without_me(me, from, sh_bits(scan->notes[SH_NOTES_BITS]));
    scan->notes[SH_NOTES_BITS] = sh_integer(0);
#if $queued_tiles$ > 1
    const int place = from / 32 % $queued_tiles$;
    queue[place] = bits;
    if (bits != 0u) scan->queued |= sh_bit_at((uint)place);
    if (place + 1 < $queued_tiles$ && from + 32 < $others$) return;
    int start = 0;
    for (bits = 0u; (bits | scan->queued) != 0u; bits = sh_after_first(bits)) {
        if (bits == 0u) {
            const int next = (int)sh_first_place(scan->queued);
            scan->queued = sh_after_first(scan->queued);
            bits = queue[next];
            start = from + (next - place) * 32;
        }
        sh_$gather$_visit(team, work, me, world, scan, start, bits, SH_NONE, folds);
    }
#else
    for (;; bits = sh_after_first(bits)) {
        const sh_mask is_done = sh_is_zero(bits);
        if (!sh_any(sh_invert(is_done))) break;
        sh_$gather$_visit(team, work, me, world, scan, from, bits, is_done, folds);
    }
#endif
}
#endif

#if $seeks$
// Each lane goes through its own run again, for the nearest and whatever is kept of it.
SH_FN void sh_$gather$_seek(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                            sh_$gather$_scan* scan, bool folds) {
    sh_$gather$_stretch stretch;
    if ($culls$) scan->nearest &= ~($run$u - 1u);
    SH_EACH (n, $run$) {
        if (n % SH_STRETCH == 0) {
            SH_EACH (word, $other_words$)
                sh_read_stretch(stretch.words[word], team->store, scan->nearest,
                                $others_at$ + word * $others_capacity$ + n);
            SH_EACH (axis, folds ? $dimensions$ : 0) {
                const sh_word place =
                    sh_word_select(sh_$gather$_is_folded(scan, axis), scan->nearest + $to_folded$u, scan->nearest);
                sh_read_stretch(stretch.viewed[axis], team->store, place, $others_at$ + axis * $others_capacity$ + n);
            }
        }
        const sh_word id = scan->nearest + (uint)n;
        sh_real other[$other_words$ + 1];
        sh_real offset[$dimensions$];
        sh_$gather$_unpack(team, other, offset, me, world, scan, &stretch, n % SH_STRETCH, folds);
        other[$other_words$] = sh_from_bits(id);
        sh_mask exists = $others$ % $run$ == 0 ? SH_ALL : sh_word_less(id, sh_word_splat($others$u));
        if ($skips_the_dead$) exists = sh_both(exists, sh_invert(sh_is_zero(sh_bits(other[$dimensions$]))));
        scan->notes[SH_NOTES_PLACE] = sh_from_bits(id);
        scan->notes[SH_NOTES_OWN_PLACE] = me[$agent_words$];
        sh_real after[$work_words$];
        SH_EACH (word, $work_words$) after[word] = work[word];
        sh_$gather$_sought(team, after, me, other, offset, world, scan->notes);
        SH_EACH (word, $work_words$) work[word] = sh_select(exists, after[word], work[word]);
    }
}
#endif
