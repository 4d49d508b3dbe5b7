const int none = -1;

vec2 random_start(const World* world, Random* rng) {
    return 0.5f * world->size + (vec2(random_uniform(rng), random_uniform(rng)) - 0.5f) * world->start_size;
}

vec2 heading_of(int angle) {
    return direction(radians(angle));
}

// As in the authors' code, sectors count from the left, and offsets are cut to whole numbers first.
int sighting(vec2 offset, vec2 heading, const float retina[]) {
    const vec2 local = to_local(offset, heading);
    return retina_bit(vec2(trunc(local.x), trunc(-local.y)), retina);
}

// A cheap test that spares most sightings: a view of up to half the circle has nothing behind in it.
bool may_be_in(float view, vec2 offset, vec2 heading) {
    return dot(offset, heading) > (view > 180.0f ? -INFINITY : -1.0f);
}

void move(vec2* position, int* angle, float left, float right, int turn, float speed) {
    *angle = (*angle + 360 + turn * ((left > 0.5f) - (right > 0.5f))) % 360;
    if (left > 0.5f || right > 0.5f) *position += heading_of(*angle) * speed;
}

void shape_update(World* world) {
    retina_begin(world->prey_retina, radians(world->prey_view));
    retina_begin(world->predator_retina, radians(world->predator_view));
}

void lurk_act(Predator* me, const World* world, Random* rng) {
    me->position = random_start(world, rng);
    me->angle = random_int(rng, 360);
}

void place_act(Prey* me, const World* world, Random* rng) {
    bool crowded = true;
    for (int tries = 0; crowded && tries <= world->start_tries; ++tries) {
        me->position = random_start(world, rng);
        crowded = false;
        for (int earlier = 0; earlier < me->id && !crowded; ++earlier) {
            crowded = distance(prey_at(earlier).position, me->position) < world->start_gap;
        }
    }
    me->angle = random_int(rng, 360);
}

void hunt_begin(HuntSeen* seen, const Predator* me) {
    seen->heading = heading_of(me->angle);
}

void hunt_see(HuntSeen* seen, vec2 offset, const World* world) {
    if (may_be_in(world->predator_view, offset, seen->heading))
        seen->prey |= sighting(offset, seen->heading, world->predator_retina);
}

void hunt_sense(PredatorInputs* in, const HuntSeen* seen) {
    retina_inputs(in->prey, seen->prey);
}

void hunt_act(Predator* me, const PredatorOutputs* out, const World* world) {
    move(&me->position, &me->angle, out->left, out->right, world->predator_turn, world->predator_speed);
    me->heading = heading_of(me->angle);
    me->ready = me->cool_down == 0 && world->agents - world->dead > world->spared;
    me->cool_down = max(me->cool_down - 1, 0);
    me->target = me->victim = none;
}

bool aim_when(const Predator* me) {
    return me->ready;
}

void aim_begin(AimSeen* seen) {
    seen->target = none;
}

void aim_see(AimSeen* seen, const Predator* me, const Prey* other, vec2 offset, const World* world) {
    if (sighting(offset, me->heading, world->predator_retina) && (seen->target == none || other->id < seen->target))
        seen->target = other->id;
}

void aim_act(Predator* me, const AimSeen* seen) {
    me->target = seen->target;
}

bool attack_when(const Predator* me) {
    return me->target != none;
}

void attack_begin(AttackSeen* seen, const Predator* me) {
    seen->target = prey_at(me->target).position;
}

void attack_see(AttackSeen* seen, const Predator* me, const Prey* other, vec2 offset, const World* world) {
    const bool in_crowd = other->id != me->target && distance(other->position, seen->target) < world->crowd_radius;
    if (in_crowd && sighting(offset, me->heading, world->predator_retina)) seen->others += 1.0f;
}

void attack_act(Predator* me, const AttackSeen* seen, const World* world, Random* rng) {
    if (world->condition == condition_control || random_uniform(rng) * (seen->others + 1.0f) < 1.0f)
        me->victim = me->target;
    me->cool_down = world->cool_down;
}

void die_act(Prey* me) {
    me->alive = predator_at(0).victim != me->id;
}

void swarm_begin(SwarmSeen* seen, const Prey* me) {
    seen->heading = heading_of(me->angle);
}

void swarm_see_prey(SwarmSeen* seen, vec2 offset, const World* world) {
    const float square = dot(offset, offset);
    if (square < world->crowd_radius * world->crowd_radius) seen->crowd += 1.0f;
    if (square < world->prey_sight * world->prey_sight && may_be_in(world->prey_view, offset, seen->heading))
        seen->prey |= sighting(offset, seen->heading, world->prey_retina);
}

void swarm_see_predator(SwarmSeen* seen, vec2 offset, const World* world) {
    seen->predator |= sighting(offset, seen->heading, world->prey_retina);
}

void swarm_sense(PreyInputs* in, const SwarmSeen* seen) {
    retina_inputs(in->prey, seen->prey);
    retina_inputs(in->predator, seen->predator);
}

void swarm_act(Prey* me, const PreyOutputs* out, const SwarmSeen* seen, const World* world) {
    move(&me->position, &me->angle, out->left, out->right, world->prey_turn, world->prey_speed);
    me->crowd = seen->crowd;
    me->age += 1;
}

void measure_add(MeasureSums* sum, const Prey* agent) {
    *sum = {1, agent->crowd};
}

void measure_update(World* world, const MeasureSums* sum) {
    world->dead = world->agents - sum->living;
    world->crowding = sum->crowd / max(sum->living, 1);
    average(&world->density, world->crowding, world->step + 1);
    world->survivors = sum->living;
    world->fitness += sum->living;
    world->predator_fitness = max((float)world->agents * world->steps - world->fitness, 1);
}
