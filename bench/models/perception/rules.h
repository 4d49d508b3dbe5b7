// An e-puck.
const float BODY = 0.07;
const float AXLE = 0.053;
const float STRIDE = 0.013;
const float INFRARED = 0.15;

float opinion(float belief) {
    return belief > 0 ? 1.0 : -1.0;
}

// How strongly the proximity sensors feel something at this distance.
float nearness(float gap) {
    return max(1 - gap / INFRARED, 0.0);
}

void choose_update(World* world, Random* rng) {
    world->favoured = random_uniform(rng) < 0.5 ? 1.0 : -1.0;
}

void paint_act(Tile* me, const World* world, Random* rng) {
    me->colour = random_uniform(rng) < world->majority ? world->favoured : -world->favoured;
}

void place_act(Robot* me, const World* world, Random* rng) {
    const vec2 size = space_size(world);
    me->position = vec2(random_uniform(rng, BODY, size.x - BODY), random_uniform(rng, BODY, size.y - BODY));
    me->angle = random_uniform(rng, -PI, PI);
    me->belief = random_uniform(rng, -0.1, 0.1);
}

void explore_see(ExploreSeen* seen, const Robot* other, vec2 offset) {
    seen->count += 1;
    seen->opinions += opinion(other->belief);
    if (length(offset) < INFRARED) {
        const float gap = length(offset);
        const vec2 towards = normalize(offset);
        seen->obstacle += nearness(gap) * towards;
        seen->push -= 0.5 * max(BODY - gap, 0.0) * towards;
    }
}

void explore_sense(RobotInputs* in, const Robot* me, const ExploreSeen* seen, const World* world, Random* rng) {
    const float colour = tile_at(tile_id(me->position, world)).colour;
    const vec2 near = me->position;
    const vec2 far = space_size(world) - near;
    const vec2 walls = vec2(nearness(far.x) - nearness(near.x), nearness(far.y) - nearness(near.y));
    in->ground = random_uniform(rng) < world->misreading ? -colour : colour;
    in->belief = me->belief;
    in->poll = seen->opinions / max(seen->count, 1.0);
    in->obstacle = to_local(seen->obstacle + walls, direction(me->angle));
}

void explore_act(Robot* me, const RobotOutputs* out, const ExploreSeen* seen, const World* world) {
    const vec2 size = space_size(world);
    const vec2 next = me->position + seen->push + 0.5 * STRIDE * (out->left + out->right) * direction(me->angle);
    me->position = vec2(clamp(next.x, BODY / 2, size.x - BODY / 2), clamp(next.y, BODY / 2, size.y - BODY / 2));
    me->angle = wrap_angle(me->angle + STRIDE / AXLE * (out->right - out->left));
    me->belief = clamp(me->belief + world->openness * out->persuasion, -1.0, 1.0);
    me->votes += opinion(me->belief);
}

void survey_add(SurveySums* sum, const Tile* agent) {
    sum->colour += agent->colour;
}

void survey_update(World* world, const SurveySums* sum) {
    world->truth = opinion(sum->colour);
}

void score_add(ScoreSums* sum, const Robot* agent) {
    sum->votes += agent->votes;
    sum->opinions += opinion(agent->belief);
}

// Accuracy is the share of right opinions over the whole episode, so it rewards deciding early.
void score_update(World* world, const ScoreSums* sum) {
    world->accuracy = 0.5 + 0.5 * world->truth * sum->votes / ((float)world->agents * world->steps);
    world->correct = 0.5 + 0.5 * world->truth * sum->opinions / world->agents;
    world->agreement = abs(sum->opinions) / world->agents;
}
