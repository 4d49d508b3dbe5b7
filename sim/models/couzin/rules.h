void place_act(Fish* me, const World* world, Random* rng) {
    require(world->burn_in < world->steps);
    me->position = random_in_ball(rng) * world->start_radius;
    me->heading = random_direction3(rng);
}

void ramp_update(World* world) {
    const int level = max(world->ramp_levels - abs(world->step / world->ramp_hold - world->ramp_levels), 0);
    world->radius = world->orientation_radius + level * world->ramp_rise;
}

void swim_begin(SwimSeen* seen, const World* world) {
    seen->limit = view_limit(radians(world->view));
}

float squared(float x) {
    return x * x;
}

// A fish that is crowded heeds nothing else, so the outer zones need no inner edge.
void swim_see(SwimSeen* seen, const Fish* me, const Fish* other, vec3 offset, const World* world) {
    const float square = dot(offset, offset);
    const float per_gap = inversesqrt(square);
    if (square < squared(world->repulsion_radius)) {
        seen->crowd += 1.0f;
        seen->repulsion = fma(offset, -per_gap, seen->repulsion);
    }
    if (square < squared(world->radius + world->attraction_width) && in_view(me->heading, offset, seen->limit)) {
        if (square < squared(world->radius)) {
            seen->orientation += other->heading;
        } else {
            seen->attraction = fma(offset, per_gap, seen->attraction);
        }
    }
}

void swim_act(Fish* me, const SwimSeen* seen, const World* world, Random* rng) {
    const vec3 wish = seen->crowd > 0.0f ? seen->repulsion : normalize(seen->orientation) + normalize(seen->attraction);
    const vec3 goal = dot(wish, wish) > 0.0f ? normalize(wish) : me->heading;
    me->heading = turn_towards(me->heading, tilt(goal, world->noise * random_normal(rng), rng), radians(world->turn));
    me->position += me->heading * world->speed;
}

void locate_add(LocateSums* sum, const Fish* agent) {
    sum->positions += agent->position;
    sum->headings += agent->heading;
}

void locate_update(World* world, const LocateSums* sum) {
    world->centre = sum->positions / world->agents;
    world->order = polarisation(sum->headings, world->agents);
}

void measure_add(MeasureSums* sum, const Fish* agent, const World* world) {
    sum->spins += spin(agent->position - world->centre, agent->heading);
}

void measure_update(World* world, const MeasureSums* sum) {
    const int counted = world->step + 1 - world->burn_in;
    world->rotation = milling(sum->spins, world->agents);
    average(&world->polarisation, world->order, counted);
    average(&world->milling, world->rotation, counted);
    world->fitness = world->polarisation;
}
