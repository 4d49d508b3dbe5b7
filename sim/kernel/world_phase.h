// Template: a phase that sums over a species and then changes the world.
// The order of the sum depends on the number of agents alone: strand k adds the agents k, k + $strands$, ...
// and then the strands are added by ascending k.

SH_FN void sh_$phase$(const sh_team* whole_team) {
    sh_team crew;
    const sh_team* team = &crew;
    sh_real world[SH_WORLD_WORDS + 1];
    sh_real sum[$sum_words$ + 1];

#if $sum_words$ > 0
    sh_regroup(&crew, whole_team, $regroups$ * $strands$);
    SH_FOR_SHARE (first, $strands$) {
        sh_load_world(team, world);
        SH_EACH (word, $sum_words$) sum[word] = sh_splat(0.0f);
        SH_UNROLL_GPU(8)
        for (int from = 0; from < $count$; from += $strands$) {
            sh_real agents[$agent_words$ + 1];
            sh_load_$Agent$s(team, agents, first, from);
            sh_$phase$_add(team, sum, agents, world);
        }
        SH_EACH (word, $sum_words$) sh_save(team->store + SH_STRANDS_AT + word * $strands$ + first, sum[word]);
    }
    SH_SYNC();
#endif

    sh_regroup(&crew, whole_team, $regroups$);
    if (team->active && team->thread == 0) {
        SH_STORE const float* strands = team->store + SH_STRANDS_AT;
        SH_EACH (word, $sum_words$) sum[word] = sh_splat(0.0f);
        SH_UNROLL_GPU(16)
        for (int strand = 0; strand < $strands$; ++strand) {
            sh_real part[$sum_words$ + 1];
            SH_EACH (word, $sum_words$) part[word] = sh_splat(strands[word * $strands$ + strand]);
            sh_$phase$_join(team, sum, part);
        }
        const int changed[$changes$ + 1] = {$changed$};
        sh_load_world(team, world);
        sh_$phase$_update(team, world, sum);
        SH_EACH (n, $changes$) team->store[SH_WORLD_AT + changed[n]] = sh_lane(world[changed[n]], 0);
    }
    SH_SYNC();
}
