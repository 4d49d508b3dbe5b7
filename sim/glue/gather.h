// Template: one agent looks at another. sim/compiler/passes.cpp knows the order of the parameters.

void sh_$gather$_look(sh_$phase$_work* work, const $Agent$* me, const $Other$* other, $vec$ offset, const World* world,
                      bool apart) {
    sh_know_counts(world);
    if ($may_be_dead$) apart = apart && sh_lives(other);
    // An agent that is not due has no reach, which saves a test for each pair.
    const float reach = sh_is_due(work) ? $within$ : 0.0f;
    $Seen$* seen = &work->seen;
    if (apart && ($limited$ ? dot(offset, offset) < reach * reach : sh_is_due(work))) $see$;
}

void sh_$gather$_one(sh_$phase$_work* work, const $Agent$* me, const $Other$* other, const $vec$* offset,
                     const World* world, sh_notes* notes) {
    sh_$gather$_look(work, me, other, *offset, world, true);
}

void sh_$gather$_unless_me(sh_$phase$_work* work, const $Agent$* me, const $Other$* other, const $vec$* offset,
                           const World* world, sh_notes* notes) {
    sh_$gather$_look(work, me, other, *offset, world, !$own_species$ || notes->place != notes->own_place);
}

// Where the agent stands in the nearer of the two views along each axis, and whether its reach is short enough.
void sh_$gather$_view(sh_view* view, const $Agent$* me, const World* world) {
    const vec3 size = sh_in_space(space_size(world));
    const vec3 at = sh_in_space(me->position);
    const vec3 folded = sh_in_space(sh_folded(me->position, world));
    view->is_folded =
        vec3(abs(folded.x) < 0.25f * size.x, abs(folded.y) < 0.25f * size.y, abs(folded.z) < 0.25f * size.z);
    view->origin = vec3(view->is_folded.x > 0.0f ? folded.x : at.x, view->is_folded.y > 0.0f ? folded.y : at.y,
                        view->is_folded.z > 0.0f ? folded.z : at.z);
    view->serves = abs($within$) <= 0.25f * min(min(size.x, size.y), $dimensions$ == 3 ? size.z : size.x);
}
