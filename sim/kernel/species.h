// Template: one species. An agent is its stored words and then its id. The store has room for $capacity$;
// those past the count are never due in any phase.

SH_FN void sh_load_$Agent$s(const sh_team* team, sh_real* agents, int first) {
    SH_EACH (word, $agent_words$) agents[word] = sh_load(team->store + $agents_at$ + word * $capacity$ + first);
    agents[$agent_words$] = sh_from_bits(sh_word_splat((uint)first) + sh_lane_numbers());
}

// The same agent in every lane.
SH_FN void sh_load_one_$Agent$(const sh_team* team, sh_real* agent, int id) {
    SH_STORE const float* at = team->store + $agents_at$ + id;
    SH_EACH (word, $agent_words$) agent[word] = sh_splat(at[word * $capacity$]);
    agent[$agent_words$] = sh_integer(id);
}

SH_FN void sh_create_$Agent$s(const sh_team* team) {
    SH_FOR_SHARE (first, $count$) {
        sh_real world[SH_WORLD_WORDS + 1];
        sh_real agents[$agent_words$ + 1];
        sh_load_world(team, world);
        sh_load_$Agent$s(team, agents, first);
        sh_create_$Agent$(team, agents, world);
        SH_EACH (word, $agent_words$) sh_save(team->store + $agents_at$ + word * $capacity$ + first, agents[word]);
    }
}
