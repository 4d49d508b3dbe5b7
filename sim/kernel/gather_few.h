// Template: a gather for a species of very few, which would leave most threads or lanes idle. Before the phase, those
// of the agents seen work out each pair's terms (sim/compiler/terms.hpp). The few then only take them in.

SH_FN void sh_$gather$_prepare(const sh_team* team) {
    SH_UNROLL(1)
    for (int id = 0; team->active && id < $count$; ++id) {
        sh_real world[SH_WORLD_WORDS + 1];
        sh_real me[$agent_words$ + 1];
        sh_real work[$work_words$];
        sh_load_world(team, world);
        sh_load_one_$Agent$(team, me, id, 0);
        SH_EACH (word, $work_words$) work[word] = sh_splat(0.0f);
        sh_$phase$_begin(team, work, me, world);
        if (!sh_any(sh_less(sh_splat(0.0f), work[0]))) continue;
        SH_FOR_SHARE (first, $others$) {
            sh_real others[$other_words$ + 1];
            sh_real offset[$dimensions$];
            sh_load_$Other$s(team, others, first, 0);
            sh_find_offset(team, offset, me, others, world);
            sh_real notes[SH_NOTES_TERMS + $terms$] = {others[$other_words$], me[$agent_words$]};
            sh_$gather$_terms(team, work, me, others, offset, world, notes);
            SH_STORE float* terms = team->store + $terms_at$ + id * $terms$ * $others_capacity$ + first;
            SH_EACH (n, $terms$) sh_save(terms + n * $others_capacity$, notes[SH_NOTES_TERMS + n]);
        }
    }
}

SH_FN void sh_$gather$_stretch(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world,
                               SH_STORE const float* terms, int from) {
    sh_real stretches[$terms$ + 1][SH_STRETCH];
    SH_EACH (term, $terms$) sh_load_stretch(stretches[term], terms + term * $others_capacity$);
    SH_EACH (n, SH_STRETCH) {
        sh_real other[$other_words$ + 1];
        sh_real offset[$dimensions$];
        sh_load_one_$Other$(team, other, from, n);
        sh_find_offset(team, offset, me, other, world);
        sh_real notes[SH_NOTES_TERMS + $terms$] = {other[$other_words$], me[$agent_words$]};
        SH_EACH (term, $terms$) notes[SH_NOTES_TERMS + term] = stretches[term][n];
        if ($others$ % SH_STRETCH == 0 || from + n < $others$)
            sh_$gather$_take_in(team, work, me, other, offset, world, notes);
    }
}

SH_FN void sh_$gather$(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int first) {
    for (int id = first; id < first + SH_LANES && id < $count$; ++id) {
        if (sh_lane(work[0], id - first) == 0.0f) continue;
        SH_STORE const float* terms = team->store + $terms_at$ + id * $terms$ * $others_capacity$;
        sh_real own[$work_words$];
        SH_EACH (word, $work_words$) own[word] = work[word];
        SH_UNROLL_GPU(4)
        for (int from = 0; from < $others$; from += SH_STRETCH)
            sh_$gather$_stretch(team, own, me, world, terms + from, from);
        const sh_mask is_own = sh_word_equal(sh_lane_numbers(), sh_word_splat((uint)(id - first)));
        SH_EACH (word, $work_words$) work[word] = sh_select(is_own, own[word], work[word]);
    }
}
