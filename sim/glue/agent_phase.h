// Template: calls the user's functions for the agents that are due in one phase.

typedef struct {
    float due;
    $Seen$ seen;
} sh_$phase$_work;

bool sh_is_due(const sh_$phase$_work* work) {
    return $always_due$ || work->due > 0.0f;
}

void sh_$phase$_begin(sh_$phase$_work* work, const $Agent$* me, const World* world) {
    sh_know_counts(world);
    work->due = me->id < $count$ && sh_lives(me) && $when$;
    Random generator = sh_random(world, $stream$, 0u, me->id);
    Random* rng = &generator;
    $Seen$* seen = &work->seen;
    if (sh_is_due(work)) $begin$;
}

void sh_$phase$_sense($Inputs$* in, const sh_$phase$_work* work, const $Agent$* me, const World* world) {
    sh_know_counts(world);
    Random generator = sh_random(world, $stream$, 1u, me->id);
    Random* rng = &generator;
    const $Seen$* seen = &work->seen;
    if (sh_is_due(work)) $sense$;
}

void sh_$phase$_act($Agent$* me, const $Outputs$* out, const sh_$phase$_work* work, const World* world) {
    sh_know_counts(world);
    Random generator = sh_random(world, $stream$, 2u, me->id);
    Random* rng = &generator;
    const $Seen$* seen = &work->seen;
    $scale_outputs$;
    if (sh_is_due(work)) {
        $act$;
        if ($moves$) me->position = confine(me->position, world);
    }
}
