// Ways of perceiving. A view is the whole angle, centred on the heading.

// What in_view compares with. Work it out once, in a phase's `begin`, rather than for each pair.
float view_limit(float view) {
    const float least_cosine = view >= 2.0f * PI ? -2.0f : cos(0.5f * view);
    return least_cosine * abs(least_cosine);
}

// The heading is a unit vector. Both sides are squared but keep their signs, which spares a square root.
bool in_view(auto heading, auto offset, float limit) {
    const float ahead = dot(heading, offset);
    return ahead * abs(ahead) >= limit * dot(offset, offset);
}

// A retina has up to 32 equal sectors, and an array with a float for each. Fill it once, in a phase's `begin` or the
// world's set-up. Its first half holds the cotangents of the edges to one side, so that no angle is needed.
void retina_begin(float retina[], float view) {
    const int sectors = count_of(retina);
    const int last = (sectors - 1) / 2;
    // A shade narrower, so that what lies exactly on the edge of the view is outside it.
    const float width = min(max(1e-6f, view), 2.0f * PI) * (0.999998f / sectors);
    const vec2 step = direction(width);
    vec2 edge = sectors % 2 == 0 ? step : direction(0.5f * width);
    for (int n = 0; n <= last; ++n) {
        retina[n] = edge.x / edge.y;
        edge = edge * step.x + left_of(edge) * step.y;
    }
    if (view >= 2.0f * PI) retina[last] = -INFINITY;
}

// What a retina sees is a bit for each sector, bit 0 on the right. This is the bit that an offset from to_local
// falls in, or 0 if it is out of view. One that lies on the edge of two sectors is in the left one.
int retina_bit(vec2 local, const float retina[]) {
    const int sectors = count_of(retina);
    const int last = (sectors - 1) / 2;
    const float ahead = local.x + 0.0f;  // never -0
    const float aside = fma(local.y, 2e-5f, abs(local.y));
    int passed = 0;
    for (int n = 0; n < last; ++n) passed += sh_bits(fma(-aside, retina[n], ahead)) >> 31;
    const bool is_hidden = fma(-aside, retina[last], ahead) < 0.0f;
    const int bit = local.y < 0.0f ? (1 << last) >> passed : (1 << sectors / 2) << passed;
    return !is_hidden && abs(ahead) + aside < INFINITY ? bit : 0;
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
