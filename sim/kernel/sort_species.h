// Template: sorts one species by the cells of one phase.

SH_FN void sh_$phase$_sort_$Agent$(const sh_team* team, const sh_real* world) {
    SH_SORTING(sorting, $sorting_at$, $capacity$);
    for (int cell = team->thread; team->active && cell < SH_SORT_CELLS; cell += SH_TEAM) sorting.starts[cell] = 0;
    SH_FOR_SHARE (first, $count$) {
        sh_real agents[$agent_words$ + 1];
        sh_real cell = sh_integer(-1);
        sh_load_$Agent$s(team, agents, first, 0);
        sh_$phase$_cell(team, &cell, agents, world);  // the position is an agent's first field
        sh_save((SH_STORE float*)sorting.cells + first, cell);
    }
    SH_SYNC();
    sh_sort(team, sorting, team->store + $agents_at$, $agent_words$, $count$, $capacity$);
}
