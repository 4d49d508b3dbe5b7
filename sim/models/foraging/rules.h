vec2 nest(const World* world) {
    return 0.5f * space_size(world);
}

void choose_update(World* world, Random* rng) {
    for (int n = 0; n < count_of(world->piles); ++n) {
        world->piles[n] = nest(world) + random_direction2(rng) * world->pile_distance;
    }
}

void stock_act(Patch* me, const World* world) {
    for (int n = 0; n < count_of(world->piles); ++n) {
        if (distance(me->position, world->piles[n]) < world->pile_radius) me->food += world->portions;
    }
}

void hatch_act(Ant* me, const World* world, Random* rng) {
    me->position = nest(world) + random_in_disc(rng) * world->nest_radius;
    me->heading = random_direction2(rng);
}

// Three antennae: to the right, ahead and to the left.
void walk_sense(AntInputs* in, const Ant* me, const World* world) {
    for (int n = 0; n < 3; ++n) {
        const vec2 tip = me->position + rotate(me->heading, (n - 1) * radians(45)) * world->antenna;
        const Patch patch = patch_at(patch_id(tip, world));
        in->scent[n] = patch.scent / (1.0f + patch.scent);
        in->food[n] = patch.food > 0;
    }
    // An ant knows the way home only while it carries something, so finding food again takes a trail.
    if (me->loaded) in->nest = to_local(normalize(nest(world) - me->position), me->heading);
    in->loaded = me->loaded;
}

void walk_act(Ant* me, const AntOutputs* out, const World* world, Random* rng) {
    me->heading = normalize(rotate(me->heading, world->turn * out->turn + world->wobble * random_uniform(rng, -1, 1)));
    const vec2 wish = me->position + me->heading * (world->speed * out->speed);
    me->position = confine(wish, world);
    if (me->position.x != wish.x) me->heading.x = -me->heading.x;
    if (me->position.y != wish.y) me->heading.y = -me->heading.y;

    if (me->loaded && distance(me->position, nest(world)) < world->nest_radius) {
        me->loaded = false;
        me->delivered += 1.0f;
    }
    const int here = patch_id(me->position, world);
    if (out->mark > 0.0f) patch_add_scent(here, out->mark);
    if (!me->loaded && patch_at(here).food > 0) patch_claim_taker(here, me->id);
}

void take_act(Ant* me, const World* world) {
    if (patch_at(patch_id(me->position, world)).taker == me->id) me->loaded = true;
}

float scent_beside(const Patch* me, int right, int up) {
    return patch_at(patch_beside(me->id, right, up)).scent;
}

void weather_act(Patch* me, const World* world) {
    const float around =
        scent_beside(me, 1, 0) + scent_beside(me, -1, 0) + scent_beside(me, 0, 1) + scent_beside(me, 0, -1);
    const float scent = mix(me->scent, 0.25f * around, world->diffusion) * (1.0f - world->evaporation);
    me->scent = scent < 1e-6f ? 0.0f : scent;  // it would fade on into denormals, which are slow on a CPU
    if (me->taker >= 0) --me->food;
}

void count_add(CountSums* sum, const Ant* agent) {
    *sum = {agent->delivered, agent->loaded};
}

void count_update(World* world, const CountSums* sum) {
    world->delivered = sum->delivered;
    world->carried = sum->loaded;
    world->fitness = sum->delivered / world->agents;
}

void survey_add(SurveySums* sum, const Patch* agent) {
    *sum = {agent->food, agent->scent};
}

void survey_update(World* world, const SurveySums* sum) {
    world->remaining = sum->food;
    world->scent = sum->scent;
}
