vec2 anywhere(const World* world, Random* rng) {
    return world->size * vec2(random_uniform(rng), random_uniform(rng));
}

float wobble(const World* world, Random* rng) {
    return random_uniform(rng, -world->noise, world->noise);
}

void cast_act(Shade* me, const World* world, Random* rng) {
    me->position = anywhere(world, rng);
    me->heading = random_direction2(rng);
}

void release_act(Fish* me, const World* world, Random* rng) {
    me->position = anywhere(world, rng);
    me->heading = random_direction2(rng);
    me->speed = 0.3;
}

void swim_begin(SwimSeen* seen, const Fish* me, const World* world) {
    const vec2 offset = offset_between(me->position, shade_at(0).position, world);
    seen->darkness = exp(-dot(offset, offset) / (2 * world->shade_width * world->shade_width));
}

void swim_see(SwimSeen* seen, const Fish* other, vec2 offset, const World* world) {
    seen->count += 1;
    seen->offsets += offset;
    seen->velocities += other->speed * other->heading;
    if (length(offset) < world->spacing) {
        seen->crowd += normalize(offset);
        seen->crowders += 1;
    }
}

void swim_sense(FishInputs* in, const Fish* me, const SwimSeen* seen, const World* world) {
    const float each = 1 / max(seen->count, 1.0);
    in->darkness = 2 * seen->darkness - 1;
    in->speed = 2 * me->speed;
    in->company = 1 - each;
    in->centre = to_local(seen->offsets * (each / world->sight), me->heading);
    in->flow = to_local(seen->velocities * (2 * each), me->heading);
    in->crowd = to_local(seen->crowd, me->heading);
}

void swim_act(Fish* me, const FishOutputs* out, const SwimSeen* seen, const World* world, Random* rng) {
    me->heading = rotate(me->heading, out->turn + wobble(world, rng));
    me->speed = mix(me->speed, out->speed, 0.5);
    me->position += me->speed * me->heading;
    me->shelter += seen->darkness;
    me->crowders += seen->crowders;
}

void drift_act(Shade* me, const World* world, Random* rng) {
    me->heading = rotate(me->heading, wobble(world, rng));
    me->position += world->shade_speed * me->heading;
}

void score_add(ScoreSums* sum, const Fish* agent) {
    sum->shelter += agent->shelter;
    sum->crowders += agent->crowders;
}

void score_update(World* world, const ScoreSums* sum) {
    const float samples = (float)world->agents * world->steps;
    world->darkness = sum->shelter / samples;
    world->crowding = sum->crowders / samples;
    world->payoff = world->darkness - world->crowding_cost * world->crowding;
}
