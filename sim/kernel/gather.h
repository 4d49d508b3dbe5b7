// Template: in one phase, a thread's agents look at every agent of one species, by ascending id.
//
// Wrapping an offset costs as much as all else that a simple pair does. So in periodic space the store has the
// positions twice, the second time folded so that the seam lies in the middle. For each axis an agent reads the view
// whose edges are far from it. That serves a reach of up to a quarter of the size.

typedef struct {
    sh_real view[SH_VIEW_WORDS];
    sh_real notes[SH_NOTES_TERMS];
    sh_real window[3 * SH_BINS_WORDS];
    sh_word nearest;  // an id in the run that holds the least distance so far
    int cards;        // where those of its view start
    sh_word queued;   // a bit for each tile that waits to be visited
} sh_$gather$_scan;

// Others that are loaded together: their words, and their positions in the view that each lane reads.
typedef struct {
    sh_real words[$other_words$][SH_STRETCH];
    sh_real viewed[$dimensions$][SH_STRETCH];
} sh_$gather$_stretch;

SH_FN sh_mask sh_$gather$_is_folded(const sh_$gather$_scan* scan, int axis) {
    return sh_less(sh_splat(0.0f), scan->view[SH_VIEW_IS_FOLDED + axis]);
}

SH_FN void sh_$gather$_unpack(const sh_team* team, sh_real* other, sh_real* offset, const sh_real* me,
                              const sh_real* world, const sh_$gather$_scan* scan, const sh_$gather$_stretch* stretch,
                              int n, bool folds) {
    SH_EACH (word, $other_words$) other[word] = stretch->words[word][n];
    sh_find_offset(team, offset, me, other, world);
    SH_EACH (axis, folds ? $dimensions$ : 0)
        offset[axis] = stretch->viewed[axis][n] - scan->view[SH_VIEW_ORIGIN + axis];
}

// For each lane its own other agent, of the tile from `from` on.
SH_FN void sh_$gather$_pick(const sh_team* team, sh_real* other, sh_real* offset, const sh_real* me,
                            const sh_real* world, const sh_$gather$_scan* scan, int from, sh_word place, bool folds) {
    SH_STORE const float* others = team->store + $others_at$ + from;
    sh_$gather$_stretch one;
    SH_EACH (word, $other_words$) one.words[word][0] = sh_pick(others + word * $others_capacity$, place);
    SH_EACH (axis, folds ? $dimensions$ : 0) {
        SH_STORE const float* plain = others + axis * $others_capacity$;
        one.viewed[axis][0] = sh_pick_either(sh_$gather$_is_folded(scan, axis), plain + $to_folded$, plain, place);
    }
    sh_$gather$_unpack(team, other, offset, me, world, scan, &one, 0, folds);
    other[$other_words$] = sh_from_bits(place + (uint)from);
}

SH_FN sh_word sh_$gather$_without_me(const sh_real* me, int from, sh_word bits) {
    const sh_word id = sh_bits(me[$agent_words$]);
    const sh_mask holds_me = $own_species$ ? sh_word_equal(id & ~31u, sh_word_splat((uint)from)) : SH_NONE;
    return sh_word_select(holds_me, bits & ~sh_bit_at(id & 31u), bits);
}

// The scan's work for the other agent `from + n`.
SH_FN void sh_$gather$_meet(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                            sh_$gather$_scan* scan, sh_$gather$_stretch* stretch, int from, int n, bool may_be_me,
                            bool folds) {
    SH_STORE const float* others = team->store + $others_at$ + from;
    if ($skips_the_dead$ && sh_bits(others[$dimensions$ * $others_capacity$ + n]) == 0u) return;
    if (n % SH_STRETCH == 0) {
        SH_EACH (word, $other_words$) sh_load_stretch(stretch->words[word], others + (word * $others_capacity$ + n));
        SH_EACH (axis, folds ? $dimensions$ : 0) {
            sh_load_either_stretch(stretch->viewed[axis], sh_$gather$_is_folded(scan, axis), others + $to_folded$,
                                   others, axis * $others_capacity$ + n);
        }
    }
    sh_real* notes = scan->notes;
    sh_real other[$other_words$ + 1];
    sh_real offset[$dimensions$];
    sh_$gather$_unpack(team, other, offset, me, world, scan, stretch, n % SH_STRETCH, folds);
    other[$other_words$] = sh_from_bits(sh_bits(notes[SH_NOTES_PLACE]) + (uint)from);
    if (may_be_me && $hides_self$) {  // out of range, which takes a GPU fewer predicates than a test of its own
        const sh_mask is_me = sh_word_equal(sh_bits(notes[SH_NOTES_OWN_PLACE]), sh_bits(notes[SH_NOTES_PLACE]));
        offset[0] = sh_select(is_me, sh_integer(SH_INFINITY_BITS), offset[0]);
    }
    if (may_be_me && !$hides_self$) {
        sh_$gather$_unless_me(team, work, me, other, offset, world, notes);
    } else {
        sh_$gather$_one(team, work, me, other, offset, world, notes);
    }
}

// Places and bits count from `from`, so that they are constants once this is unrolled.
SH_FN void sh_$gather$_some(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                            sh_$gather$_scan* scan, int from, int count, bool may_be_me, bool folds) {
    sh_real* notes = scan->notes;
    const sh_word earlier_bits = sh_bits(notes[SH_NOTES_BITS]);
    notes[SH_NOTES_OWN_PLACE] = sh_from_bits(sh_bits(me[$agent_words$]) - (uint)from);
    notes[SH_NOTES_PLACE] = notes[SH_NOTES_BITS] = sh_integer(0);
    notes[SH_NOTES_BIT] = sh_from_bits(sh_bit_at(sh_word_splat(0u)));
    SH_UNROLL_GPU(8)
    for (int run = 0; run < count; run += $run$) {
        const sh_word least = sh_bits(notes[SH_NOTES_LEAST]);
        sh_$gather$_stretch stretch;
        SH_EACH (n, $run$) {
            if (count % $run$ == 0 || run + n < count)
                sh_$gather$_meet(team, work, me, world, scan, &stretch, from, run + n, may_be_me, folds);
            notes[SH_NOTES_PLACE] = sh_from_bits(sh_bits(notes[SH_NOTES_PLACE]) + 1u);
            notes[SH_NOTES_BIT] = sh_from_bits(sh_bits_later(sh_bits(notes[SH_NOTES_BIT]), 1));
        }
        scan->nearest = sh_word_select(sh_word_equal(least, sh_bits(notes[SH_NOTES_LEAST])), scan->nearest,
                                       sh_word_splat((uint)(from + run)));
    }
    notes[SH_NOTES_BITS] = sh_from_bits(earlier_bits | sh_bits_later(sh_bits(notes[SH_NOTES_BITS]), from & 31));
}

$later_passes$;
$culling$;

// Only a batch that holds an agent of the warp pays for the test of "is this me?". The answer is the same for the
// whole warp, which may run on into the next world.
SH_FN bool sh_$gather$_holds_warp(int warp_first, int from) {
    const int past = from + $batch$ - 1 - warp_first;
    return (uint)($warps_cross_worlds$ && past < 0 ? past + SH_TEAM * SH_LANES : past) <
           SH_WARP * SH_LANES + $batch$ - 1;
}

// Every pair with the others from `start` to `end`.
SH_FN void sh_$gather$_plainly(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                               sh_$gather$_scan* scan, int first, int start, int end, bool folds) {
    const int whole = $others$ / $batch$ * $batch$;
    int warp_first = first - SH_THREAD % SH_WARP * SH_LANES;
    if ($warps_cross_worlds$) warp_first = (warp_first + SH_WARP * SH_TEAM * SH_LANES) % (SH_TEAM * SH_LANES);
    SH_UNROLL(1)
    for (int from = start; from < end && from < whole; from += $batch$) {
        if ($own_species$ && ($always_tests$ || sh_$gather$_holds_warp(warp_first, from))) {
            sh_$gather$_some(team, work, me, world, scan, from, $batch$, true, folds);
        } else {
            sh_$gather$_some(team, work, me, world, scan, from, $batch$, false, folds);
        }
    }
    if (end >= $others$) sh_$gather$_some(team, work, me, world, scan, whole, $others$ - whole, $own_species$, folds);
}

// It gives up if the first tile shows that sifting does not pay.
SH_FN bool sh_$gather$_all(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                           sh_$gather$_scan* scan, int first, bool folds) {
    sh_word queue[$queued_tiles$];
#if $culls$
    const bool may_cull = folds == $periodic$ && sh_$binning$_is_on(team);
    SH_EACH (word, 3 * SH_BINS_WORDS) scan->window[word] = sh_splat(0.0f);
    if (may_cull) sh_$binning$_window(team, scan->window, me, world);
#endif
    const int sheaf = $culls$ ? SH_SHEAF : $others$;
    const int tile = $sifts$ ? 32 : sheaf;
    SH_UNROLL(1)
    for (int start = 0; start < $others$; start += sheaf) {
#if $culls$
        if (may_cull && sh_$gather$_culled(team, work, me, world, scan, queue, start)) continue;
#endif
        SH_UNROLL(1)
        for (int from = start; from < start + sheaf && from < $others$; from += tile) {
            sh_$gather$_plainly(team, work, me, world, scan, first, from, from + tile, folds);
#if $sifts$
            const sh_word noted = sh_bits_set(sh_bits(scan->notes[SH_NOTES_BITS]));
            if ($may_give_up$ && from == 0 && sh_any_in_warp(sh_any(sh_word_less(sh_word_splat($most_noted$u), noted))))
                return false;
            sh_$gather$_sift(team, work, me, world, scan, queue, from, folds);
#endif
        }
    }
#if $seeks$
    sh_$gather$_seek(team, work, me, world, scan, folds);
#endif
    return true;
}

SH_FN void sh_$gather$(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int first) {
    sh_$gather$_scan scan;
    SH_EACH (word, SH_VIEW_WORDS) scan.view[word] = sh_splat(0.0f);
    SH_EACH (word, SH_NOTES_TERMS) scan.notes[word] = sh_integer(word == SH_NOTES_LEAST ? -1 : 0);
    scan.nearest = scan.queued = sh_word_splat(0u);
    sh_$view$(team, scan.view, me, world);
    sh_real after[$work_words$];
    SH_EACH (word, $work_words$) after[word] = work[word];
    const bool is_done = $folds$ && sh_any(sh_less(sh_splat(0.0f), scan.view[0]))
                             ? sh_$gather$_all(team, after, me, world, &scan, first, true)
                             : sh_$gather$_all(team, after, me, world, &scan, first, false);
    SH_EACH (word, $work_words$) work[word] = is_done ? after[word] : work[word];
#if $may_give_up$
    if (!is_done) sh_$gather$_unsifted(team, work, me, world, first);
#endif
}
