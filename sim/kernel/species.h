// Template: one species. An agent is its stored words and then its id. The store has room for $capacity$;
// those past the count are never due in any phase.

// Those from `first + further` on. Where `further` is a constant, compilers then keep one address.
SH_FN void sh_load_$Agent$s(const sh_team* team, sh_real* agents, int first, int further) {
    SH_EACH (word, $agent_words$)
        agents[word] = sh_load(team->store + first + ($agents_at$ + word * $capacity$ + further));
    agents[$agent_words$] = sh_from_bits(sh_word_splat((uint)(first + further)) + sh_lane_numbers());
}

// The agent `from + n`, in every lane.
SH_FN void sh_load_one_$Agent$(const sh_team* team, sh_real* agent, int from, int n) {
    SH_STORE const float* at = team->store + $agents_at$ + from;
    SH_EACH (word, $agent_words$) agent[word] = sh_splat(at[word * $capacity$ + n]);
    agent[$agent_words$] = sh_integer(from + n);
}

SH_FN void sh_create_$Agent$s(const sh_team* team) {
    SH_FOR_SHARE (first, $count$) {
        sh_real world[SH_WORLD_WORDS + 1];
        sh_real agents[$agent_words$ + 1];
        sh_load_world(team, world);
        sh_load_$Agent$s(team, agents, first, 0);
        sh_create_$Agent$(team, agents, world);
        SH_EACH (word, $agent_words$) sh_save(team->store + $agents_at$ + word * $capacity$ + first, agents[word]);
    }
}

#if $folded_at$ > 0
// The second view of their positions, for sim/kernel/gather.h.
SH_FN void sh_fold_$Agent$s(const sh_team* team) {
    SH_FOR_SHARE (first, $count$) {
        sh_real world[SH_WORLD_WORDS + 1];
        sh_real agents[$agent_words$ + 1];
        sh_load_world(team, world);
        sh_load_$Agent$s(team, agents, first, 0);
        sh_fold_position(team, agents, world);
        SH_EACH (axis, SH_DIMENSIONS) sh_save(team->store + $folded_at$ + axis * $capacity$ + first, agents[axis]);
    }
}
#endif
