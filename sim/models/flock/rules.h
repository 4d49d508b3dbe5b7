const float turn_rate = 0.3f;
const float cruise = 0.004f;
const float boost = 0.002f;

// Turns a sum over the neighbours into their mean. With no neighbour the sums are zero, and stay so.
float per_neighbour(const FlySeen* seen) {
    return 1.0f / max(seen->count, 1.0f);
}

void place_act(Bird* me, Random* rng) {
    me->position = vec2(random_uniform(rng), random_uniform(rng));
    me->heading = random_direction2(rng);
}

void fly_begin(FlySeen* seen, const World* world) {
    seen->nearest_squared = world->radius * world->radius;
}

// Neighbours come by ascending id, so the lowest id wins a tie for nearest.
void fly_see(FlySeen* seen, const Bird* other, vec2 offset) {
    seen->count += 1.0f;
    seen->offsets += offset;
    seen->headings += other->heading;
    const float squared = dot(offset, offset);
    if (squared < seen->nearest_squared) {
        seen->nearest_squared = squared;
        seen->nearest = offset;
    }
}

void fly_sense(BirdInputs* in, const Bird* me, const FlySeen* seen, const World* world) {
    const float per_radius = 1.0f / world->radius;
    const vec2 left = left_of(me->heading);
    const vec2 centre = seen->offsets * (per_neighbour(seen) * per_radius);
    const vec2 heading = seen->headings * per_neighbour(seen);
    const vec2 nearest = seen->nearest * per_radius;
    in->centre_ahead = dot(centre, me->heading);
    in->centre_left = dot(centre, left);
    in->heading_ahead = dot(heading, me->heading);
    in->heading_left = dot(heading, left);
    in->nearest_ahead = dot(nearest, me->heading);
    in->nearest_left = dot(nearest, left);
    in->crowd = seen->count * (1.0f / world->agents);
    in->gap = seen->count > 0.0f ? dot(nearest, nearest) : 1.0f;
}

void fly_act(Bird* me, const BirdOutputs* out, const FlySeen* seen, const World* world) {
    const float alignment = dot(seen->headings * per_neighbour(seen), me->heading);
    const bool touching = seen->count > 0.0f && seen->nearest_squared < world->touch * world->touch;
    me->reward += alignment * min(seen->count * (2.0f / world->agents), 1.0f) - (touching ? 1.0f : 0.0f);
    me->neighbours += seen->count;

    me->heading = normalize(me->heading + left_of(me->heading) * (turn_rate * out->turn));
    me->position += me->heading * (cruise + boost * out->speed);
}

void measure_add(MeasureSums* sum, const Bird* agent) {
    sum->heading += agent->heading;
}

void measure_update(World* world, const MeasureSums* sum) {
    world->polarisation += length(sum->heading);
}

void score_add(ScoreSums* sum, const Bird* agent) {
    sum->reward += agent->reward;
    sum->neighbours += agent->neighbours;
}

void score_update(World* world, const ScoreSums* sum) {
    const float agent_steps = (float)world->agents * (float)world->steps;
    world->fitness = sum->reward / agent_steps;
    world->neighbours = sum->neighbours / agent_steps;
    world->polarisation /= agent_steps;
}
