void place_act(Hare* me, Random* rng) {
    me->position = vec2(random_uniform(rng), random_uniform(rng));
}

void chase_see(ChaseSeen* seen, vec2 offset) {
    seen->offsets += offset;
}

void chase_sense(FoxInputs* in, const ChaseSeen* seen) {
    in->x = seen->offsets.x;
    in->y = seen->offsets.y;
}

void chase_act(Fox* me, const FoxOutputs* out, const World* world) {
    me->position += vec2(out->x, out->y) * world->speed;
}

void flee_see(FleeSeen* seen, vec2 offset) {
    seen->offset = offset;
}

void flee_sense(HareInputs* in, const FleeSeen* seen) {
    in->x = seen->offset.x;
    in->y = seen->offset.y;
}

void flee_act(Hare* me, const HareOutputs* out, const FleeSeen* seen, const World* world) {
    me->position += vec2(out->x, out->y) * world->speed;
    me->gap += length(seen->offset);
    me->effort += length(vec2(out->x, out->y));
}

void score_add(ScoreSums* sum, const Hare* agent) {
    sum->gap += agent->gap;
    sum->effort += agent->effort;
}

void score_update(World* world, const ScoreSums* sum) {
    world->fitness = sum->gap;
    world->effort = sum->effort;
    world->closeness = -sum->gap;
}
