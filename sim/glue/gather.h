// Template: one agent looks at another.

void sh_$gather$_look(sh_$phase$_work* work, const $Agent$* me, const $Other$* other, const World* world, bool apart) {
    sh_know_counts(world);
    // On a GPU one more branch for each pair costs more than the dead do.
    if ($skips_the_dead$ && !sh_lives(other)) return;
    if (!$skips_the_dead$) apart = apart && sh_lives(other);
    const $vec$ offset = offset_between(me->position, other->position, world);
    // An agent that is not due has no reach, which saves a test for each pair.
    const float reach = sh_is_due(work) ? $within$ : 0.0f;
    $Seen$* seen = &work->seen;
    if (apart && ($limited$ ? dot(offset, offset) < reach * reach : sh_is_due(work))) $see$;
}

void sh_$gather$_one(sh_$phase$_work* work, const $Agent$* me, const $Other$* other, const World* world) {
    sh_$gather$_look(work, me, other, world, true);
}

void sh_$gather$_unless_me(sh_$phase$_work* work, const $Agent$* me, const $Other$* other, const World* world) {
    sh_$gather$_look(work, me, other, world, other->id != me->id);
}
