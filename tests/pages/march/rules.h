void place_act(Walker* me) {
    me->position = vec2(1.0f, 3.0f + 2.0f * me->id);
}

void stand_act(Statue* me) {
    me->position = vec2(5.0f, 9.0f);
}

void walk_act(Walker* me, const World* world) {
    me->position.x += 0.1f;
    if (me->id == 1 && world->step == 39) me->alive = 0;
}

// Only the cell at the bottom right.
void warm_act(Floor* me) {
    if (me->id == 4) me->heat += 1.0f;
}

void measure_update(World* world) {
    world->front = walker_at(0).position.x;
    world->height += 2.0f * (world->step + 1);
}

void score_update(World* world) {
    world->fitness = 7.0f;
    world->height /= world->steps;
}
