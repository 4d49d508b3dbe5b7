// Template: a phase in which each agent of a species gathers, senses, thinks and changes itself.

SH_FN void sh_$phase$_advance(const sh_team* team, sh_real* me, const sh_real* world, int first) {
    sh_real work[$work_words$];
    SH_EACH (word, $work_words$) work[word] = sh_splat(0.0f);
    sh_$phase$_begin(team->store, work, me, world);
    if (!$always_due$ && !sh_any(sh_less(sh_splat(0.0f), work[0]))) return;

    $gathers$;
    sh_real outputs[$output_words$ + 1];
#if $thinks$
    sh_real inputs[$input_words$ + 1];
    SH_EACH (word, $input_words$) inputs[word] = sh_splat(0.0f);
    sh_$phase$_sense(team->store, inputs, work, me, world);
    sh_think_$Agent$(outputs, inputs, team->store + $genes_at$);
#else
    SH_EACH (word, $output_words$) outputs[word] = sh_splat(0.0f);
#endif
    sh_$phase$_act(team->store, me, outputs, work, world);
}

SH_FN void sh_$phase$(const sh_team* team) {
    const int changed[$changes$ + 1] = {$changed$};  // the words that the phase can change
    SH_STORE float* agents = team->store + $agents_at$;
    sh_real world[SH_WORLD_WORDS + 1];
    sh_real me[$agent_words$ + 1];
    sh_load_world(team, world);

#if $serial$
    for (int id = 0; team->active && team->thread == 0 && id < $count$; ++id) {
        sh_load_one_$Agent$(team, me, id);
        // The other lanes get ids past the count, which leaves them idle.
        me[$agent_words$] = sh_from_bits(sh_word_splat((uint)id) + sh_lane_numbers() * (uint)$count$);
        sh_$phase$_advance(team, me, world, id);
        SH_EACH (n, $changes$) agents[changed[n] * $capacity$ + id] = sh_first(me[changed[n]]);
        if (sh_has_faulted(team)) break;
    }
#elif !$looks_at_own_species$
    SH_FOR_SHARE (first, $count$) {
        sh_load_$Agent$s(team, me, first);
        sh_$phase$_advance(team, me, world, first);
        SH_EACH (n, $changes$) sh_save(agents + changed[n] * $capacity$ + first, me[changed[n]]);
    }
#else
    // New states wait until every agent has finished looking at the old ones.
#if SH_STORE_IS_ON_CHIP
    sh_real waiting[$rounds$ * $changes$ + 1];
#define SH_WAITING(round, n) waiting[(round)*$changes$ + (n)]
#else
    SH_STORE sh_real* waiting = (SH_STORE sh_real*)(team->store + SH_WAITING_AT) + team->thread;
#define SH_WAITING(round, n) waiting[((round)*$changes$ + (n)) * SH_TEAM]
#endif
    SH_UNROLL(1)
    for (int round = 0; round < $rounds$; ++round) {
        const int first = (round * SH_TEAM + team->thread) * SH_LANES;
        if (!team->active || first >= $count$) continue;
        sh_load_$Agent$s(team, me, first);
        sh_$phase$_advance(team, me, world, first);
        SH_EACH (n, $changes$) SH_WAITING(round, n) = me[changed[n]];
    }
    SH_SYNC();
    for (int round = 0; round < $rounds$; ++round) {
        const int first = (round * SH_TEAM + team->thread) * SH_LANES;
        if (!team->active || first >= $count$) continue;
        SH_EACH (n, $changes$) sh_save(agents + changed[n] * $capacity$ + first, SH_WAITING(round, n));
    }
#undef SH_WAITING
#endif
    SH_SYNC();

#if $sends$
    $deliveries$;
    SH_SYNC();
#endif
}
