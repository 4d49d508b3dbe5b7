// Ways of perceiving. A view is the whole angle, centred on the heading.

// What in_view compares with. Work it out once, in a phase's `begin`, rather than for each pair.
float view_limit(float view) {
    return view >= 2.0f * PI ? -2.0f : cos(0.5f * view);
}

// The heading is a unit vector.
bool in_view(auto heading, auto offset, float limit) {
    return dot(heading, offset) >= limit * length(offset);
}

// A retina is a bit for each of up to 32 sectors, bit 0 on the right. This is the bit that an offset from
// to_local falls in, or 0 if it is out of view.
int retina_bit(vec2 local, float view, int sectors) {
    const float angle = angle_of(local);
    const float sector = min(floor(fma(angle, sectors / view, 0.5f * sectors)), sectors - 1.0f);
    // A shift uses five bits of its count, and the sum has the sector in those: no conversion is needed.
    return abs(angle) < (view >= 2.0f * PI ? INFINITY : 0.5f * view) ? 1 << sh_bits(sector + sh_rounder) : 0;
}

void retina_inputs(float inputs[], int retina) {
    for (int n = 0; n < count_of(inputs); ++n) inputs[n] = (retina >> n) & 1;
}

// How far a ray along a unit vector goes before it meets a disc or ball: 0 from inside, INFINITY if it misses.
float ray_to_disc(auto along, auto offset, float radius) {
    const float ahead = dot(along, offset);
    const float outside = dot(offset, offset) - radius * radius;
    const float chord = ahead * ahead - outside;
    if (outside <= 0.0f) return 0.0f;
    return ahead > 0.0f && chord >= 0.0f ? ahead - sqrt(chord) : INFINITY;
}

float sh_ray_to_wall(float from, float along, float size) {
    return along == 0.0f ? INFINITY : ((along > 0.0f ? size : 0.0f) - from) / along;
}

float ray_to_walls(vec2 from, vec2 along, vec2 size) {
    return min(sh_ray_to_wall(from.x, along.x, size.x), sh_ray_to_wall(from.y, along.y, size.y));
}

float ray_to_walls(vec3 from, vec3 along, vec3 size) {
    const float flat = ray_to_walls(vec2(from.x, from.y), vec2(along.x, along.y), vec2(size.x, size.y));
    return min(flat, sh_ray_to_wall(from.z, along.z, size.z));
}

// The k nearest are two arrays of length k, nearest first. A place that is not filled has the id -1.
void nearest_begin(float squares[], int ids[]) {
    for (int n = 0; n < count_of(ids); ++n) {
        squares[n] = INFINITY;
        ids[n] = -1;
    }
}

// Of two at the same distance, the one seen first stays in front.
void nearest_see(float squares[], int ids[], float square, int id) {
    for (int n = count_of(ids) - 1; n >= 0; --n) {
        const bool displaces = n > 0 && square < squares[max(n - 1, 0)];
        if (square < squares[n]) {
            ids[n] = displaces ? ids[max(n - 1, 0)] : id;
            squares[n] = displaces ? squares[max(n - 1, 0)] : square;
        }
    }
}
