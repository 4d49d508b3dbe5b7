// Template: how the agents of one species reach their brains.
// A shared brain of fixed length is copied into the store. Any other stays in the data buffer, and the store
// says where. A mixed team's brains lie there word by word, like its state, or as a table of where each starts.

SH_FN void sh_install_$Agent$_brains(const sh_team* team, uint at) {
    if (team->active && team->thread == 0) team->store[$brain_at$ + $stored_brain_words$] = sh_from_bits(at);
    for (int word = team->thread; team->active && word < $stored_brain_words$; word += SH_TEAM) {
        team->store[$brain_at$ + word] = team->data[at + word];
    }
}

// One word of each agent's brain. Where a loop moves `from` and `word` is a constant, compilers keep one address.
SH_FN sh_real sh_brain_$Agent$(const sh_team* team, const sh_real* me, int from, int word) {
#if !$mixed$
    return sh_splat((team->store + $brain_at$ + from)[word]);
#else
    SH_GLOBAL const float* words =
        team->data + sh_bits(team->store[$brain_at$]) + from * $capacity$ + word * $capacity$;
    const sh_word ids = sh_bits(me[$agent_words$]);
#if $ids_may_be_scattered$
    return sh_from_bits(
        sh_read(words, sh_word_select(sh_word_less(ids, sh_word_splat($count$u)), ids, sh_word_splat(0u))));
#else
    return sh_load(words + sh_bits(sh_lane(sh_from_bits(ids), 0)));
#endif
#endif
}

#if $mixed$
SH_FN void sh_report_$Agent$s(const sh_team* team, SH_GLOBAL float* results) {
    for (int id = team->thread; id < $count$; id += SH_TEAM) {
        const float own = team->store[$agents_at$ + $own_fitness_word$ * $capacity$ + id];
        results[id] = $own_fitness_is_integer$ ? (float)(int)sh_bits(own) : own;
    }
}
#endif
