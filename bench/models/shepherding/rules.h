// The weights of a sheep's urges, beside 1 for running from the dogs.
const float INERTIA = 0.5;
const float REPULSION = 2.0;
const float COHESION = 1.05;

vec2 to_pen(vec2 position, const World* world) {
    return vec2(world->pen, world->pen) - position;
}

vec2 somewhere(float low, float high, const World* world, Random* rng) {
    return world->field * vec2(random_uniform(rng, low, high), random_uniform(rng, low, high));
}

void release_act(Dog* me, const World* world, Random* rng) {
    me->position = somewhere(0.7, 0.9, world, rng);
}

void scatter_act(Sheep* me, const World* world, Random* rng) {
    me->position = somewhere(0.35, 0.75, world, rng);
    me->heading = random_direction2(rng);
}

// The straggler is the sheep in sight that is farthest from the pen.
void herd_see_sheep(HerdSeen* seen, const Sheep* other, vec2 offset, const World* world) {
    seen->count += 1;
    seen->offsets += offset;
    const float away = length(to_pen(other->position, world));
    if (away > seen->farthest) {
        seen->farthest = away;
        seen->straggler = offset;
    }
}

void herd_see_dog(HerdSeen* seen, vec2 offset) {
    seen->pack += normalize(offset);
}

void herd_sense(DogInputs* in, const Dog* me, const HerdSeen* seen, const World* world) {
    in->flock = seen->offsets / (max(seen->count, 1) * world->dog_sight);
    in->straggler = seen->straggler / world->dog_sight;
    in->pen = to_pen(me->position, world) / world->field;
    in->pack = seen->pack / world->dogs;
}

void herd_act(Dog* me, const DogOutputs* out, const World* world) {
    me->position += world->dog_speed * clamp_length(vec2(out->east, out->north), 0, 1);
}

void graze_see_sheep(GrazeSeen* seen, vec2 offset, const World* world) {
    seen->pull += offset;
    if (length(offset) < world->spacing) seen->push -= normalize(offset);
}

void graze_see_dog(GrazeSeen* seen, vec2 offset) {
    seen->dogs += 1;
    seen->escape -= normalize(offset);
}

void graze_act(Sheep* me, const GrazeSeen* seen, const World* world, Random* rng) {
    const bool frightened = seen->dogs > 0;
    vec2 wish = INERTIA * me->heading + REPULSION * normalize(seen->push) + world->noise * random_direction2(rng);
    if (frightened) wish += COHESION * normalize(seen->pull) + normalize(seen->escape);
    me->heading = normalize(wish);
    me->position += me->heading * (frightened ? world->sheep_speed : world->grazing_speed);
}

void measure_add(MeasureSums* sum, const Sheep* agent, const World* world) {
    const float away = length(to_pen(agent->position, world));
    sum->distance += away;
    sum->inside += away < world->pen;
}

// Closeness is 1 less the sheep's mean distance from the pen, in sides of the field, over all steps.
void measure_update(World* world, const MeasureSums* sum) {
    world->closeness += (1 - sum->distance / (world->agents * world->field)) / world->steps;
    world->penned = sum->inside / world->agents;
}
