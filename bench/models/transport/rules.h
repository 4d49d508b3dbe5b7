const float BODY = 0.07f;
const float AXLE = 0.053f;
const float STRIDE = 0.013f;

vec2 to_beacon(vec2 from, const World* world) {
    return 0.5f * space_size(world) - from;
}

// How much a robot feels the walls along one axis, signed by their side.
float walls(float place, float side, float infrared) {
    return max(1 - (side - place) / infrared, 0.0f) - max(1 - place / infrared, 0.0f);
}

void drop_act(Load* me, const World* world, Random* rng) {
    me->position = 0.5f * space_size(world) + world->haul * random_direction2(rng);
}

void place_act(Robot* me, const World* world, Random* rng) {
    const vec2 size = space_size(world);
    for (int tries = 0;; ++tries) {
        require(tries < 100);
        me->position = vec2(random_uniform(rng, 0, size.x), random_uniform(rng, 0, size.y));
        if (distance(me->position, load_at(0).position) >= world->contact) break;
    }
    me->angle = random_uniform(rng, -PI, PI);
}

void drive_see(DriveSeen* seen, vec2 offset, const World* world) {
    seen->obstacles += normalize(offset) - offset * (1 / world->infrared);
    if (length(offset) < BODY) seen->shove += contact_push(offset, BODY);
}

void drive_sense(RobotInputs* in, const Robot* me, const DriveSeen* seen, const World* world) {
    const vec2 heading = direction(me->angle);
    const vec2 load = load_at(0).position - me->position;
    if (length(load) < world->camera) {
        in->load = to_local(normalize(load), heading);
        in->nearness = 1 - length(load) / world->camera;
    }

    // The beacon is hidden if the load is nearer and lies across the line of sight.
    const vec2 beacon = to_beacon(me->position, world);
    const vec2 along = normalize(beacon);
    const vec2 sighted = to_local(load, along);
    if (sighted.x > 0 && sighted.x < length(beacon) && abs(sighted.y) < world->contact - BODY / 2) {
        in->shadowed = 1;
    } else {
        in->beacon = to_local(along, heading);
    }

    const vec2 size = space_size(world);
    const vec2 felt =
        vec2(walls(me->position.x, size.x, world->infrared), walls(me->position.y, size.y, world->infrared));
    in->obstacles = to_local(seen->obstacles + felt, heading);
}

void drive_act(Robot* me, const RobotOutputs* out, const DriveSeen* seen, const World* world, Random* rng) {
    const vec2 load = load_at(0).position - me->position;
    me->position += seen->shove - max(world->contact - length(load), 0.0f) * normalize(load);
    drive_wheels(&me->position, &me->angle, STRIDE * out->left, STRIDE * out->right, AXLE);
    me->angle = wrap_angle(me->angle + random_uniform(rng, -world->slip, world->slip));
}

// A robot's force is how far it has driven into the load, which puts it out again in its next step.
void slide_see(SlideSeen* seen, vec2 offset, const World* world) {
    seen->force += offset - world->contact * normalize(offset);
    seen->pushers += 1;
}

void slide_act(Load* me, const SlideSeen* seen, const World* world) {
    const float excess = max(length(seen->force) - world->friction * STRIDE, 0.0f);
    me->position += world->mobility * excess * normalize(seen->force);
    me->advance += 1 - length(to_beacon(me->position, world)) / world->haul;
    me->pushers += seen->pushers;
}

void score_add(ScoreSums* sum, const Load* agent, const World* world) {
    sum->advance += agent->advance;
    sum->pushers += agent->pushers;
    sum->remaining += length(to_beacon(agent->position, world));
}

void score_update(World* world, const ScoreSums* sum) {
    world->progress = sum->advance / world->steps;
    world->pushers = sum->pushers / world->steps;
    world->remaining = sum->remaining;
}
