void place_act(Robot* me, const World* world, Random* rng) {
    bool overlaps = true;
    for (int tries = 0; overlaps; ++tries) {
        require(tries < 10000);  // or else start_size is too small for so many robots
        me->position = vec2(random_uniform(rng), random_uniform(rng)) * world->start_size;
        overlaps = false;
        for (int earlier = 0; earlier < me->id && !overlaps; ++earlier) {
            overlaps = distance(robot_at(earlier).position, me->position) < world->diameter;
        }
    }
    me->angle = random_uniform(rng, -PI, PI);
    me->group = me->id;
}

void drive_begin(DriveSeen* seen, const Robot* me) {
    seen->heading = direction(me->angle);
}

void drive_see(DriveSeen* seen, vec2 offset, const World* world) {
    const vec2 local = to_local(offset, seen->heading);
    if (local.x > 0.0f && abs(local.y) <= 0.5f * world->diameter) seen->robot = true;
}

void drive_act(Robot* me, const RobotOutputs* out, const DriveSeen* seen, const World* world) {
    const float roll = world->top_speed * world->time_step;
    const float left = seen->robot ? out->sighted_left : out->blind_left;
    const float right = seen->robot ? out->sighted_right : out->blind_right;
    drive_wheels(&me->position, &me->angle, left * roll, right * roll, world->axle);
    me->angle = wrap_angle(me->angle);
}

void push_see(PushSeen* seen, vec2 offset, const World* world) {
    seen->shift += contact_push(offset, world->diameter);
}

void push_act(Robot* me, const PushSeen* seen) {
    me->position += seen->shift;
}

void locate_add(LocateSums* sum, const Robot* agent) {
    sum->positions += agent->position;
}

void locate_update(World* world, const LocateSums* sum) {
    world->centre = sum->positions / world->agents;
}

void measure_add(MeasureSums* sum, const Robot* agent, const World* world) {
    const vec2 apart = agent->position - world->centre;
    sum->squares += dot(apart, apart);
}

// Step t weighs t, which is 2 / (t + 1) of all the weight so far.
void measure_update(World* world, const MeasureSums* sum) {
    world->dispersion = sum->squares / (world->diameter * world->diameter);
    world->cost = mix(world->cost, world->dispersion, 2.0f / (world->step + 2));
}

void join_begin(JoinSeen* seen, const Robot* me) {
    seen->group = me->group;
}

void join_see(JoinSeen* seen, const Robot* other) {
    group_see(&seen->group, other->group);
}

void join_act(Robot* me, const JoinSeen* seen) {
    me->group = seen->group;
}

void score_add(ScoreSums* sum, const Robot* agent) {
    sum->groups += leads_group(agent->group, agent->id);
}

void score_update(World* world, const ScoreSums* sum) {
    world->fitness = world->cost;
    world->spread = world->dispersion;
    world->groups = sum->groups;
}
