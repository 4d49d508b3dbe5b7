// Template: a phase in which each agent of a species gathers, senses, thinks and changes itself.
// A thread takes the agents at SH_LANES slots, from `first` on. A slot is an id, unless the phase sorts.

SH_FN void sh_$phase$_advance(const sh_team* team, sh_real* me, const sh_real* world, int first) {
    sh_real work[$work_words$];
    SH_EACH (word, $work_words$) work[word] = sh_splat(0.0f);
    sh_$phase$_begin(team, work, me, world);
    if (!$always_due$ && !sh_any(sh_less(sh_splat(0.0f), work[0]))) return;
    if (SH_LANES == 1) work[0] = sh_splat(1.0f);  // as it is, but now the compiler knows

    $gathers$;
    sh_real outputs[$output_words$ + 1];
    SH_EACH (word, $output_words$) outputs[word] = sh_splat(0.0f);
#if $thinks$
    sh_real inputs[$input_words$ + 1];
    SH_EACH (word, $input_words$) inputs[word] = sh_splat(0.0f);
    sh_$phase$_sense(team, inputs, work, me, world);
    const sh_real turn[2] = {work[0], sh_integer((int)$stream$)};
    sh_think_$Agent$(team, outputs, inputs, me, world, turn);
#endif
    sh_$phase$_act(team, me, outputs, work, world);
}

#if $sorts$
SH_FN void sh_$phase$_load_sorted(const sh_team* team, sh_real* me, int first) {
    SH_SORTING(sorting, $sorting_at$, $capacity$);
    SH_STORE const float* ids = (SH_STORE const float*)sorting.ids + first;
    SH_EACH (word, $agent_words$) me[word] = sh_load(ids + (word + 1) * $capacity$);
    const sh_word slots = sh_lane_numbers() + (uint)first;
    me[$agent_words$] = sh_select(sh_word_less(slots, sh_word_splat($count$u)), sh_load(ids), sh_from_bits(slots));
}
#endif

// Saves the nth of the words that the phase can change, for `count` agents from the id `first` on.
SH_FN void sh_$phase$_save(const sh_team* team, int n, sh_real value, int first, int count) {
    const int changed[$changes$ + 1] = {$changed$};
    SH_STORE float* field = team->store + $agents_at$ + changed[n] * $capacity$ + first;
    if (count == SH_LANES && !$until_stable$) {
        sh_save(field, value);
        return;
    }
    for (int lane = 0; lane < count && first + lane < $count$; ++lane) {
        if ($until_stable$ && sh_bits(field[lane]) != sh_bits(sh_lane(value, lane))) sh_note_change(team);
        field[lane] = sh_lane(value, lane);
    }
}

SH_FN void sh_$phase$(const sh_team* whole_team) {
    sh_team crew;
    sh_regroup(&crew, whole_team, $busy_threads$);
    const sh_team* team = &crew;
    const int changed[$changes$ + 1] = {$changed$};
    sh_real world[SH_WORLD_WORDS + 1];
    sh_real me[$agent_words$ + 1];
    sh_load_world(team, world);
    $preparation$;

#if $serial$
    for (int id = 0; team->active && team->thread == 0 && id < $count$ && !sh_has_faulted(team); ++id) {
        sh_load_one_$Agent$(team, me, id, 0);
        // The other lanes get ids past the count, which leaves them idle.
        me[$agent_words$] = sh_from_bits(sh_word_splat((uint)id) + sh_lane_numbers() * (uint)$count$);
        sh_$phase$_advance(team, me, world, id);
        SH_EACH (n, $changes$) sh_$phase$_save(team, n, me[changed[n]], id, 1);
    }
#elif $sorts$
    // New states wait in sorted order, and go back to the order of ids a word at a time.
    SH_SORTING(sorting, $sorting_at$, $capacity$);
    SH_STORE float* waiting = (SH_STORE float*)sorting.ids + ($agent_words$ + 1) * $capacity$;
    SH_FOR_SHARE (first, $count$) {
        sh_$phase$_load_sorted(team, me, first);
        sh_$phase$_advance(team, me, world, first);
        SH_EACH (n, $changes$) sh_save(waiting + n * $capacity$ + first, me[changed[n]]);
    }
    SH_SYNC();
    SH_EACH (n, $changes$) {
        for (int id = team->thread; team->active && id < $count$; id += SH_TEAM) {
            sh_$phase$_save(team, n, sh_splat(waiting[n * $capacity$ + sorting.slots[id]]), id, 1);
        }
    }
#elif !$looks_at_own_species$
    SH_FOR_SHARE (first, $count$) {
        sh_load_$Agent$s(team, me, first, 0);
        sh_$phase$_advance(team, me, world, first);
        SH_EACH (n, $changes$) sh_$phase$_save(team, n, me[changed[n]], first, SH_LANES);
    }
#else
    // New states wait until every agent has finished looking at the old ones.
#if SH_STORE_IS_ON_CHIP
    sh_real waiting[$rounds$ * $changes$ + 1];
    const int stride = 1;
#else
    SH_STORE sh_real* waiting = (SH_STORE sh_real*)(team->store + SH_WAITING_AT) + team->thread;
    const int stride = SH_TEAM;
#endif
    SH_UNROLL(1)
    for (int round = 0; round < $rounds$; ++round) {
        const int first = (round * SH_TEAM + team->thread) * SH_LANES;
        if (!team->active || first >= $count$) continue;
        sh_load_$Agent$s(team, me, first, 0);
        sh_$phase$_advance(team, me, world, first);
        SH_EACH (n, $changes$) waiting[(round * $changes$ + n) * stride] = me[changed[n]];
    }
    SH_SYNC();
    for (int round = 0; round < $rounds$; ++round) {
        const int first = (round * SH_TEAM + team->thread) * SH_LANES;
        if (!team->active || first >= $count$) continue;
        SH_EACH (n, $changes$) sh_$phase$_save(team, n, waiting[(round * $changes$ + n) * stride], first, SH_LANES);
    }
#endif
    SH_SYNC();

#if $sends$
    $deliveries$;
    SH_SYNC();
#endif
}
