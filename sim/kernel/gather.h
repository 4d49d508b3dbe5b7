// Template: in one phase, a thread's agents look at every agent of one species, by ascending id.

SH_FN void sh_$gather$_some(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int from,
                            int count, bool may_be_me) {
    SH_UNROLL_GPU($unroll$)
    for (int n = 0; n < count; ++n) {
        sh_real other[$other_words$ + 1];
        sh_load_one_$Other$(team, other, from + n);
        if (may_be_me) {
            sh_$gather$_unless_me(team, work, me, other, world);
        } else {
            sh_$gather$_one(team, work, me, other, world);
        }
    }
}

// Agents that run in lockstep all lie in one tile, so only that tile pays for the test of "is this me?".
SH_FN void sh_$gather$(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int first) {
    const int tiled = $others$ / $tile$ * $tile$;
    SH_UNROLL(1)
    for (int from = 0; from < tiled; from += $tile$) {
        if ((uint)(first - from) < $tile$) {
            sh_$gather$_some(team, work, me, world, from, $tile$, true);
        } else {
            sh_$gather$_some(team, work, me, world, from, $tile$, false);
        }
    }
    sh_$gather$_some(team, work, me, world, tiled, $others$ - tiled, $own_species$);
}
