// Template: the kernel. It takes each world from `first_step` to `last_step`, or to that world's own end.
// An episode that neither begins nor ends in a launch is paused in `stores` between launches.

SH_FN void sh_begin_episode(const sh_team* team, SH_GLOBAL const uint* job) {
    // The world's words start with the episode's key and the parameters. All else starts as zero.
    for (int word = team->thread; team->active && word < SH_STORE_WORDS; word += SH_TEAM) {
        const uint n = (uint)(word - SH_WORLD_AT);
        float value = 0.0f;
        if (n < SH_KEY_WORDS) {
            value = sh_from_bits(job[n]);
        } else if (n < SH_KEY_WORDS + SH_PARAM_WORDS) {
            value = team->data[job[SH_JOB_PARAMS] + n - SH_KEY_WORDS];
        } else if (word == SH_STEPS_AT) {
            value = sh_from_bits(job[SH_JOB_STEPS]);
        }
        team->store[word] = value;
    }
    SH_SYNC();
    $create$;
    SH_SYNC();
    $setup$;
}

SH_FN void sh_take_step(const sh_team* team) {
    $step$;
}

SH_FN void sh_finish_episode(const sh_team* team) {
    $finish$;
}

// The scores, then the fault, then each mixed team's own fitnesses.
SH_FN void sh_report(const sh_team* team, SH_GLOBAL float* results) {
    for (int n = team->thread; n <= SH_SCORE_WORDS; n += SH_TEAM) {
        results[n] = team->store[n < SH_SCORE_WORDS ? SH_RESULTS_AT + n : 0];
    }
    $report$;
}

SH_KERNEL(SH_BLOCK_THREADS, SH_RESIDENT_BLOCKS)
void shoal_main(SH_GLOBAL const uint* jobs, SH_GLOBAL const float* data, SH_GLOBAL float* stores,
                SH_GLOBAL float* results, int worlds, int first_step, int last_step, int stages,
                int fullness SH_MORE_PARAMETERS) {
    // Spare teams in the last block are never active, and only meet the same barriers.
    const int first_world = SH_BLOCK * SH_WORLDS_PER_BLOCK;
    const int slot = SH_WORLDS_PER_BLOCK == 1 ? 0 : SH_THREAD / SH_TEAM;
    const bool spare = SH_WORLDS_PER_BLOCK > 1 && first_world + slot >= worlds;
    const int index = spare ? worlds - 1 : first_world + slot;
    SH_GLOBAL const uint* job = jobs + index * SH_JOB_WORDS;
    SH_GLOBAL float* paused = stores + (size_t)index * SH_STORE_WORDS;
    const int steps = (int)job[SH_JOB_STEPS];

#if SH_STORE_IS_ON_CHIP
    SH_ON_CHIP_ARRAY float on_chip[SH_WORLDS_PER_BLOCK * SH_STORE_WORDS];
    SH_STORE float* store = on_chip + slot * SH_STORE_WORDS;
#else
    SH_STORE float* store = paused;
#endif
    const int in_block = worlds - first_world < SH_WORLDS_PER_BLOCK ? worlds - first_world : SH_WORLDS_PER_BLOCK;
    sh_team team = {store, data, in_block, fullness, slot, SH_THREAD - slot * SH_TEAM, 0, true};

    // No barrier stands under an `if`, which PoCL miscompiles: a stage that is not due is walked inactive.
    team.active = !spare && (stages & SH_BEGINS) != 0;
    if (SH_STORE_IS_ON_CHIP && !spare && !team.active) {
        for (int word = team.thread; word < SH_STORE_WORDS; word += SH_TEAM) store[word] = paused[word];
    }
    sh_begin_episode(&team, job);

    int longest = 0;
    SH_UNROLL(1)
    for (int n = first_world; n < first_world + in_block; ++n) {
        const int own = (int)jobs[n * SH_JOB_WORDS + SH_JOB_STEPS];
        longest = own > longest ? own : longest;
    }
    const int stop = last_step < longest ? last_step : longest;
    for (team.step = first_step; team.step < stop; ++team.step) {
        team.active = !spare && (SH_WORLDS_PER_BLOCK == 1 || team.step < steps) && !sh_has_faulted(&team);
        sh_take_step(&team);
    }

    team.step = steps;
    team.active = !spare && (stages & SH_ENDS) != 0;
    sh_finish_episode(&team);
    if (team.active) {
        sh_report(&team, results + (size_t)index * SH_RESULT_WORDS);
    } else if (SH_STORE_IS_ON_CHIP && !spare) {
        for (int word = team.thread; word < SH_STORE_WORDS; word += SH_TEAM) paused[word] = store[word];
    }
}
