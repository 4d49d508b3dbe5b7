// A phase goes from 0 to 1, and the lantern lights as it starts again.
vec2 clock_hand(float phase) {
    return direction(2 * PI * phase);
}

void place_act(Firefly* me, const World* world, Random* rng) {
    me->position = space_size(world) * vec3(random_uniform(rng), random_uniform(rng), random_uniform(rng));
    me->phase = random_uniform(rng);
    me->rate = (1 + random_uniform(rng, -world->spread, world->spread)) / world->period;
}

void measure_add(MeasureSums* sum, const Firefly* agent) {
    sum->clocks += clock_hand(agent->phase);
}

void measure_update(World* world, const MeasureSums* sum) {
    world->synchrony += length(sum->clocks) / (world->agents * world->steps);
}

void fly_see(FlySeen* seen, const Firefly* other, vec3 offset, const World* world) {
    if (other->phase < world->duty) {
        const float brightness = 1 / (1 + dot(offset, offset));
        seen->light += brightness;
        seen->source += brightness * offset;
    }
}

// The eye saturates, and is half way there with one flash three metres off.
void fly_sense(FireflyInputs* in, const Firefly* me, const FlySeen* seen, const World* world) {
    const float gain = 1 / (0.1f + seen->light);
    in->clock = clock_hand(me->phase);
    in->light = gain * seen->light;
    in->source = gain / world->sight * seen->source;
}

void fly_act(Firefly* me, const FireflyOutputs* out, const World* world, Random* rng) {
    me->phase = fract(me->phase + me->rate * (1 + out->haste + random_uniform(rng, -world->jitter, world->jitter)));
    const vec3 flight = clamp_length(out->flight, 0, 1);
    me->position += world->speed * flight;
    me->effort += dot(flight, flight);
}

void score_add(ScoreSums* sum, const Firefly* agent) {
    sum->effort += agent->effort;
}

void score_update(World* world, const ScoreSums* sum) {
    world->effort = sum->effort / (world->agents * world->steps);
    world->display = world->synchrony - world->flight_cost * world->effort;
}
