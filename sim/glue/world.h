// Template: the world's space, and what every phase does first.

$constants$;

// The numbers of agents are the same as in the store, but as constants they let the compiler unroll loops.
void sh_know_counts(const World* world) {
    $set_counts$;
}

// Each of a phase's functions has its own range of draw numbers.
Random sh_random(const World* world, uint phase, uint function, int agent) {
    return {world->sh_key, {(uint)world->step, phase, (uint)agent, function << 28}};
}

// What a controller is told of the phase in which it runs.
typedef struct {
    float due;
    uint stream;
} sh_turn;

// What a gather's scan is told of a pair, and what it notes for later passes (sim/compiler/pairs.hpp).
typedef struct {
    int place, own_place;  // equal if the other agent is the one that looks
    uint bit, bits, least;
} sh_notes;

// Periodic space has a second view, folded so that the seam is in the middle (sim/kernel/gather.h).
typedef struct {
    float serves;
    vec3 origin;
    vec3 is_folded;
} sh_view;

// Those past the bin `before` and up to `last`. If that is by way of the end, `wraps` has all its bits set.
typedef struct {
    int before, last, wraps;
} sh_bin_range;

sh_bin_range sh_bins_between(float first, float last) {
    const int before = (sh_bits(first) - 1u) & 31u;
    const int end = sh_bits(last) & 31u;
    return {before, end, ~((before - end) >> 31)};
}

vec3 sh_in_space(vec2 v) {
    return vec3(v.x, v.y, 0);
}
vec3 sh_in_space(vec3 v) {
    return v;
}

void sh_from_space(vec2* to, vec3 v) {
    *to = vec2(v.x, v.y);
}
void sh_from_space(vec3* to, vec3 v) {
    *to = v;
}

$vec$ space_size(const World* world) {
    return $vec$($size$);
}

// A step across the seam moves the end that is in the upper half down by the size, which is exact. So an offset is
// rounded once, and is the same whichever images of its ends it is taken between.
float sh_offset_along(float from, float to, float size) {
    const float offset = to - from;
    // The nearest image lies on one side only, which `from` decides once for all the agents it looks at.
    const float lowering = from < 0.5f * size ? size : 0.0f;
    return $periodic$ && abs(offset) > 0.5f * size ? (to - lowering) - (from - (size - lowering)) : offset;
}

float sh_folded_along(float x, float size) {
    return x < 0.5f * size ? x : x - size;
}

float sh_confine_along(float x, float size) {
    if ($walled$) return clamp(x, 0.0f, size);
    if (!$periodic$) return x;
    float wrapped = fma(-size, floor(x * (1.0f / size)), x);
    wrapped = wrapped < 0.0f ? wrapped + size : wrapped;  // these two mend what rounding left outside
    return wrapped >= size ? 0.0f : wrapped;
}

vec2 sh_offset(vec2 from, vec2 to, vec2 size) {
    return vec2(sh_offset_along(from.x, to.x, size.x), sh_offset_along(from.y, to.y, size.y));
}
vec3 sh_offset(vec3 from, vec3 to, vec3 size) {
    return vec3(sh_offset_along(from.x, to.x, size.x), sh_offset_along(from.y, to.y, size.y),
                sh_offset_along(from.z, to.z, size.z));
}
vec2 sh_confine(vec2 p, vec2 size) {
    return vec2(sh_confine_along(p.x, size.x), sh_confine_along(p.y, size.y));
}
vec3 sh_confine(vec3 p, vec3 size) {
    return vec3(sh_confine_along(p.x, size.x), sh_confine_along(p.y, size.y), sh_confine_along(p.z, size.z));
}

vec2 sh_fold(vec2 p, vec2 size) {
    return vec2(sh_folded_along(p.x, size.x), sh_folded_along(p.y, size.y));
}
vec3 sh_fold(vec3 p, vec3 size) {
    return vec3(sh_folded_along(p.x, size.x), sh_folded_along(p.y, size.y), sh_folded_along(p.z, size.z));
}
$vec$ sh_folded($vec$ position, const World* world) {
    return sh_fold(position, space_size(world));
}

$vec$ offset_between($vec$ from, $vec$ to, const World* world) {
    return sh_offset(from, to, space_size(world));
}
$vec$ confine($vec$ position, const World* world) {
    return sh_confine(position, space_size(world));
}

// For the frame. A position is an agent's first field.
void sh_find_offset($vec$* offset, const $vec$* from, const $vec$* to, const World* world) {
    *offset = offset_between(*from, *to, world);
}
void sh_fold_position($vec$* position, const World* world) {
    *position = sh_folded(*position, world);
}
