// A walker's way is 1 or -1 along the corridor. Multiplying by it turns a vector into or out of the walker's frame.

void enter_act(Walker* me, const World* world, Random* rng) {
    const float radius = world->body / 2;
    me->position = vec2(random_uniform(rng, 0, world->corridor), random_uniform(rng, radius, world->width - radius));
    me->way = me->id % 2 == 0 ? 1 : -1;
}

float repulsion(float gap, const World* world) {
    return world->strength * exp(-gap / world->falloff);
}

void walk_see(WalkSeen* seen, const Walker* me, const Walker* other, vec2 offset, const World* world) {
    const float apart = length(offset);
    const vec2 towards = normalize(offset);
    const float attention = mix(world->behind, 1, (1 + me->way * towards.x) / 2);
    seen->force -= towards * (attention * repulsion(apart - world->body, world));
    seen->touches += apart < world->body;

    const vec2 presence = towards * (1 - apart / world->sight);
    if (other->way == me->way) {
        seen->fellows += presence;
    } else {
        seen->oncoming += presence;
    }
}

void walk_sense(WalkerInputs* in, const Walker* me, const WalkSeen* seen, const World* world) {
    in->oncoming = me->way * seen->oncoming;
    in->fellows = me->way * seen->fellows;
    in->velocity = me->way * me->velocity / world->top_speed;
    in->side = me->way * (2 * me->position.y / world->width - 1);
}

void walk_act(Walker* me, const WalkerOutputs* out, const WalkSeen* seen, const World* world) {
    const float radius = world->body / 2;
    const vec2 wanted = me->way * vec2(out->pace, out->sidestep);
    vec2 force = seen->force + (wanted - me->velocity) / world->relaxation;
    force.y += repulsion(me->position.y - radius, world) - repulsion(world->width - me->position.y - radius, world);

    me->velocity = clamp_length(me->velocity + force * world->dt, 0, world->top_speed);
    me->position += me->velocity * world->dt;
    me->position.y = clamp(me->position.y, radius, world->width - radius);
    me->progress += me->way * me->velocity.x;
    me->touches += seen->touches;
}

void score_add(ScoreSums* sum, const Walker* agent) {
    sum->progress += agent->progress;
    sum->touches += agent->touches;
}

void score_update(World* world, const ScoreSums* sum) {
    world->speed = sum->progress / (world->agents * world->steps);
    world->contacts = sum->touches / (world->agents * world->steps);
    world->comfort = world->speed - world->penalty * world->contacts;
}
