const int none = -1;

float distance_to_target(const Predator* me) {
    return me->target == none ? INFINITY : distance(prey_at(me->target).position, me->position);
}

void lurk_act(Predator* me, const World* world) {
    me->position = vec2(0, -world->predator_start);
    me->velocity = vec2(0, world->predator_cruise);
    me->target = none;
}

void place_act(Prey* me, const World* world, Random* rng) {
    me->position = (vec2(random_uniform(rng), random_uniform(rng)) - 0.5f) * world->start_size;
    me->velocity = rotate(vec2(0, world->prey_cruise), random_uniform(rng, -1, 1) * world->start_scatter);
}

int draw_tactic(const PredatorOutputs* odds, Random* rng) {
    const float draw = random_uniform(rng) * (odds->nearest + odds->central + odds->peripheral + odds->dispersing);
    if (draw <= odds->nearest) return tactic_nearest;
    if (draw <= odds->nearest + odds->central) return tactic_central;
    return draw <= odds->nearest + odds->central + odds->peripheral ? tactic_peripheral : tactic_dispersing;
}

void review_act(Predator* me, const PredatorOutputs* out, const World* world, Random* rng) {
    const float gap = distance_to_target(me);
    me->victim = none;
    me->picking = me->rest == 0 && gap >= world->hunting_radius;
    me->switching = !me->may_strike && gap < world->switch_distance;
    me->rest = max(me->rest - 1, 0);
    if (me->picking) me->tactic = world->tactic == tactic_mixed ? draw_tactic(out, rng) : world->tactic;
}

// Peripherality matters only in the few steps in which the predator chooses by it.
bool rate_when() {
    const Predator predator = predator_at(0);
    return (predator.picking && predator.tactic != tactic_nearest) || predator.switching;
}

void rate_see(RateSeen* seen, vec2 offset) {
    seen->count += 1.0f;
    seen->towards += normalize(offset);
}

void rate_act(Prey* me, const RateSeen* seen) {
    me->peripherality = seen->count > 0.0f ? length(seen->towards) / seen->count : 2.0f;
}

bool pick_when(const Predator* me) {
    return me->picking;
}

void pick_begin(PickSeen* seen) {
    *seen = {INFINITY, none};
}

void pick_see(PickSeen* seen, const Predator* me, const Prey* other, vec2 offset) {
    const float by_place = me->tactic == tactic_peripheral ? -other->peripherality : other->peripherality;
    const float rank = me->tactic == tactic_nearest ? dot(offset, offset) : by_place;
    if (rank < seen->least) *seen = {rank, other->id};
}

void pick_act(Predator* me, const PickSeen* seen) {
    me->target = seen->id;
    me->may_strike = me->tactic != tactic_dispersing;
}

bool divert_when(const Predator* me, const World* world) {
    return !me->may_strike && distance_to_target(me) < world->switch_distance;
}

void divert_begin(DivertSeen* seen, const Predator* me) {
    *seen = {-INFINITY, me->target};
}

void divert_see(DivertSeen* seen, const Prey* other) {
    if (other->peripherality > seen->most) *seen = {other->peripherality, other->id};
}

void divert_act(Predator* me, const DivertSeen* seen) {
    me->target = seen->id;
    me->may_strike = true;
}

void steer_act(Predator* me, const World* world) {
    if (me->target == none) {
        me->velocity = normalize(me->velocity) * world->predator_cruise;
        return;
    }
    const vec2 pull = normalize(prey_at(me->target).position - me->position) * world->predator_acceleration;
    me->velocity = clamp_length(me->velocity + pull, world->predator_cruise, world->predator_top_speed);
}

void school_begin(SchoolSeen* seen, const Prey* me, const World* world) {
    seen->heading = normalize(me->velocity);
    seen->limit = view_limit(radians(world->view));
}

vec2 away(vec2 offset, float radius) {
    return normalize(offset) * (length(offset) * (1.0f / radius) - 1.0f);
}

void school_see_prey(SchoolSeen* seen, const Prey* me, const Prey* other, vec2 offset, const World* world) {
    if (!in_view(seen->heading, offset, seen->limit)) return;
    const float gap = length(offset);
    if (gap < world->separation_radius) {
        seen->counts.x += 1.0f;
        seen->separation += away(offset, world->separation_radius);
    } else if (gap < world->alignment_radius) {
        seen->counts.y += 1.0f;
        seen->alignment += other->velocity - me->velocity;
    } else {
        seen->counts.z += 1.0f;
        seen->cohesion += offset;
    }
}

void school_see_predator(SchoolSeen* seen, vec2 offset, const World* world) {
    if (in_view(seen->heading, offset, seen->limit)) seen->escape = away(offset, world->escape_radius);
}

void school_act(Prey* me, const PreyOutputs* out, const SchoolSeen* seen, const World* world) {
    const vec2 pull = seen->separation * (out->separation * world->separation_weight / max(seen->counts.x, 1)) +
                      seen->alignment * (out->alignment * world->alignment_weight / max(seen->counts.y, 1)) +
                      seen->cohesion * (out->cohesion * world->cohesion_weight / max(seen->counts.z, 1)) +
                      seen->escape * (out->escape * world->escape_weight);
    me->velocity = accelerate(me->velocity, pull, world->prey_acceleration, world->prey_cruise, world->prey_top_speed);
    me->position += me->velocity;
}

void advance_act(Predator* me) {
    me->position += me->velocity;
}

bool strike_when(const Predator* me, const World* world) {
    return me->may_strike && distance_to_target(me) < world->strike_distance;
}

void strike_see(StrikeSeen* seen, const Predator* me, const Prey* other) {
    seen->others += other->id != me->target;
}

void strike_act(Predator* me, const StrikeSeen* seen, const World* world, Random* rng) {
    if (random_uniform(rng) * (seen->others + 1.0f) < 1.0f) {
        me->victim = me->target;
        ++me->catches;
    }
    me->target = none;
    me->rest = world->rest;
}

void die_act(Prey* me) {
    me->alive = predator_at(0).victim != me->id;
}

void score_update(World* world) {
    world->catches = predator_at(0).catches;
    world->fitness = world->catches;
    world->survivors = world->agents - world->catches;
}
