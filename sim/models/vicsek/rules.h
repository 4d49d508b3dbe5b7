void place_act(Point* me, const World* world, Random* rng) {
    require(world->burn_in < world->steps);
    me->position = vec2(random_uniform(rng), random_uniform(rng)) * world->size;
    me->heading = random_direction2(rng);
}

void align_see(AlignSeen* seen, const Point* other) {
    seen->headings += other->heading;
}

void align_act(Point* me, const AlignSeen* seen, const World* world, Random* rng) {
    const float noise = world->noise * (random_uniform(rng) - 0.5f);
    me->heading = direction(angle_of(seen->headings + me->heading) + noise);
    me->position += me->heading * world->speed;
}

void measure_add(MeasureSums* sum, const Point* agent) {
    sum->headings += agent->heading;
}

void measure_update(World* world, const MeasureSums* sum) {
    const int counted = world->step + 1 - world->burn_in;
    world->order = polarisation(sum->headings, world->agents);
    average(&world->polarisation, world->order, counted);
    average(&world->polarisation_squared, world->order * world->order, counted);
    world->fitness = world->polarisation;
}
