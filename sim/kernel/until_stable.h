// Template: repeats a phase until it changes no agent, and at most once for each agent.
// The worlds in a block go round together, and those that are stable sit the turn out.

SH_FN void sh_$phase$_until_stable(const sh_team* team) {
    sh_team own = *team;
    bool again = true;
    for (int turn = 0; again && turn < $count$; ++turn) {
        if (own.thread == 0) *sh_change_flag(own.store) = 0;
        SH_SYNC();
        sh_$phase$(&own);
        own.active = *sh_change_flag(own.store) != 0;
        again = false;
        for (int slot = 0; slot < SH_WORLDS_PER_BLOCK; ++slot) {
            again |= *sh_change_flag(own.store + (slot - own.slot) * SH_STORE_WORDS) != 0;
        }
        SH_SYNC();
    }
}
