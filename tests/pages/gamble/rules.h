void bet_act(Dot* me, const DotOutputs* out, const World* world) {
    me->score = world->bad > 0.0f ? sqrt(-1.0f) : out->y;
    me->position.x = INFINITY;
}

void score_update(World* world) {
    world->fitness = dot_at(0).score;
    world->toString = sqrt(-1.0f);
}
