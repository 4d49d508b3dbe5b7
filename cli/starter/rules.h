// What happens. Each function is named for its phase, and lists only the parameters that it needs.

void shine_update(World* world, Random* rng) {
    world->light = vec2(random_uniform(rng), random_uniform(rng));
}

void place_act(Fish* me, Random* rng) {
    me->position = vec2(random_uniform(rng), random_uniform(rng));
    me->heading = random_direction2(rng);
}

// Called for each other fish in range, as it was when the phase began. `seen` starts as zeros.
void swim_see(SwimSeen* seen, vec2 offset) {
    seen->count += 1.0f;
    seen->offsets += offset;
}

// Fills the controller's inputs.
void swim_sense(FishInputs* in, const Fish* me, const SwimSeen* seen, const World* world) {
    in->light = to_local(world->light - me->position, me->heading);
    in->crowd = to_local(normalize(seen->offsets), me->heading);
}

// Uses its outputs. A fish changes only itself.
void swim_act(Fish* me, const FishOutputs* out, const SwimSeen* seen, const World* world) {
    me->heading = rotate(me->heading, 0.5f * out->turn);
    me->position += me->heading * (0.01f + 0.01f * out->speed);
    me->reward += 1.0f - distance(me->position, world->light) - 0.1f * seen->count;
}

void score_add(ScoreSums* sum, const Fish* agent, const World* world) {
    sum->reward += agent->reward;
    sum->gap += distance(agent->position, world->light);
}

void score_update(World* world, const ScoreSums* sum) {
    world->fitness = sum->reward / world->agents / world->steps;
    world->gap = sum->gap / world->agents;
}
