// Rounding, angles and directions. Angles are in radians, anticlockwise.

float ceil(float x) {
    return -floor(-x);
}
float trunc(float x) {
    return sh_with_sign_of(floor(abs(x)), x);
}
float round(float x) {
    return trunc(x + sh_with_sign_of(0.49999997f, x));
}
float fract(float x) {
    return x - floor(x);
}
float mod(float x, float by) {
    return x - by * floor(x / by);
}
float sign(float x) {
    return x > 0.0f ? 1.0f : (x < 0.0f ? -1.0f : x);
}
bool isnan(float x) {
    return x != x;
}

float tan(float x) {
    return sin(x) / cos(x);
}

// These two take an argument that rounding has pushed past 1 as 1.
float asin(float x) {
    return atan2(x, sqrt(max((1.0f - x) * (1.0f + x), 0.0f)));
}
float acos(float x) {
    return atan2(sqrt(max((1.0f - x) * (1.0f + x), 0.0f)), x);
}

float pow(float base, float exponent) {
    const float size = exp(exponent * log(abs(base)));
    const bool is_whole = floor(exponent) == exponent;
    const float if_negative = is_whole ? (mod(exponent, 2.0f) == 1.0f ? -size : size) : sqrt(-1.0f);
    return exponent == 0.0f ? 1.0f : (base < 0.0f ? if_negative : size);
}

float radians(float in_degrees) {
    return in_degrees * (PI / 180.0f);
}
float degrees(float in_radians) {
    return in_radians / PI * 180.0f;
}
float wrap_angle(float angle) {
    return mod(angle + PI, 2.0f * PI) - PI;
}

float distance(auto a, auto b) {
    return length(a - b);
}
vec2 direction(float angle) {
    return vec2(cos(angle), sin(angle));
}
float angle_of(vec2 v) {
    return atan2(v.y, v.x);
}
vec2 left_of(vec2 v) {
    return vec2(-v.y, v.x);
}
vec2 rotate(vec2 v, float angle) {
    return v * cos(angle) + left_of(v) * sin(angle);
}

// A vector as an agent with this unit heading sees it: x is ahead and y is to the left.
vec2 to_local(vec2 v, vec2 heading) {
    return vec2(dot(v, heading), dot(v, left_of(heading)));
}

// Some unit vector at right angles to a unit vector.
vec2 perpendicular(vec2 v) {
    return left_of(v);
}
vec3 perpendicular(vec3 v) {
    return normalize(cross(v, abs(v.x) < 0.5f ? vec3(1, 0, 0) : vec3(0, 1, 0)));
}

vec2 random_direction2(Random* rng) {
    return direction(2.0f * PI * random_uniform(rng));
}

vec3 random_direction3(Random* rng) {
    const float z = random_uniform(rng, -1.0f, 1.0f);
    const vec2 around = random_direction2(rng) * sqrt(1.0f - z * z);
    return vec3(around.x, around.y, z);
}

vec2 random_in_disc(Random* rng) {
    return random_direction2(rng) * sqrt(random_uniform(rng));
}
vec3 random_in_ball(Random* rng) {
    return random_direction3(rng) * pow(random_uniform(rng), 1.0f / 3.0f);
}
int random_int(Random* rng, int count) {
    return min((int)(random_uniform(rng) * count), count - 1);
}
