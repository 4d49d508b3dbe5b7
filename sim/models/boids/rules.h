void place_act(Boid* me, Random* rng) {
    me->position = vec2(random_uniform(rng), random_uniform(rng));
    me->angle = random_uniform(rng, 0, 2 * PI);
}

void aim_act(Boid* me) {
    me->heading = direction(me->angle);
}

float square(float x) {
    return x * x;
}

float closeness(float gap, float radius) {
    const float rest = max(1.0f - gap * (1.0f / radius), 0.0f);
    return rest * rest * rest;
}

void fly_begin(FlySeen* seen, const World* world) {
    nearest_begin(seen->squares, seen->ids);
    seen->limit = view_limit(radians(world->cohesion_view));
    seen->separation = 1.0f;  // the task pairs each boid with itself too
}

void fly_see(FlySeen* seen, const Boid* me, const Boid* other, vec2 offset, const World* world) {
    const float gap = length(offset);
    nearest_see(seen->squares, seen->ids, dot(offset, offset), other->id);
    seen->alignment += closeness(gap, world->alignment_radius) * square(1.0f - dot(me->heading, other->heading));
    seen->separation += closeness(gap, world->separation_radius);
    if (gap < world->cohesion_radius && in_view(me->heading, offset, seen->limit)) seen->ahead += offset;
}

void fly_sense(BoidInputs* in, const Boid* me, const FlySeen* seen) {
    for (int n = 0; n < count_of(in->nearest); ++n) {
        const Boid boid = n == 0 ? *me : boid_at(seen->ids[max(n - 1, 0)]);
        in->nearest[n] = vec3(boid.position.x, boid.position.y, boid.angle);
    }
}

void fly_act(Boid* me, const BoidOutputs* out, const FlySeen* seen, const World* world) {
    me->alignment += seen->alignment;
    me->separation += seen->separation;
    me->cohesion += square(1.0f - dot(normalize(seen->ahead), me->heading));
    me->position += me->heading * world->speed;
    me->angle += world->turn * out->turn;
}

void score_add(ScoreSums* sum, const Boid* agent) {
    *sum = {agent->alignment, agent->separation, agent->cohesion};
}

void score_update(World* world, const ScoreSums* sum) {
    world->alignment = sum->alignment * world->alignment_weight / 3.0f;
    world->separation = sum->separation * world->separation_weight / 3.0f;
    world->cohesion = sum->cohesion * world->cohesion_weight;
    world->fitness = -(world->alignment + world->separation + world->cohesion);
}
