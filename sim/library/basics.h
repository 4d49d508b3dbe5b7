// Numbers, vectors and random draws. The library is written in the rule language; docs/models.md lists it.

const float INFINITY = sh_from_bits(0x7f800000u);

float fma(float a, float b, float c) {
    return sh_fma(a, b, c);
}
vec2 fma(vec2 a, float b, vec2 c) {
    return vec2(fma(a.x, b, c.x), fma(a.y, b, c.y));
}
vec3 fma(vec3 a, float b, vec3 c) {
    return vec3(fma(a.x, b, c.x), fma(a.y, b, c.y), fma(a.z, b, c.z));
}
float sqrt(float x) {
    return sh_sqrt(x);
}
float floor(float x) {
    return sh_floor(x);
}
float abs(float x) {
    return sh_abs(x);
}
int abs(int x) {
    return x < 0 ? -x : x;
}

auto min(auto a, auto b) {
    return b < a ? b : a;
}
auto max(auto a, auto b) {
    return a < b ? b : a;
}
auto clamp(auto x, auto low, auto high) {
    return min(max(x, low), high);
}
auto mix(auto a, auto b, float t) {
    return a + (b - a) * t;
}

float dot(vec2 a, vec2 b) {
    return fma(a.y, b.y, a.x * b.x);
}
float dot(vec3 a, vec3 b) {
    return fma(a.z, b.z, fma(a.y, b.y, a.x * b.x));
}
float cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}
vec3 cross(vec3 a, vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
float length(auto v) {
    return sqrt(dot(v, v));
}

// A zero vector stays as it is.
auto normalize(auto v) {
    return v * inversesqrt(dot(v, v));
}

int count_of(auto array) {
    return sh_count_of(array);
}

// As compiler::Fault numbers them.
const int sh_fault_index = 1;
const int sh_fault_requirement = 4;

// Stops the study, naming the line, unless the condition holds.
void require(bool condition) {
    sh_fault_if(!condition, sh_fault_requirement);
}

// A draw is a pure function of the episode's key and of (step, phase, agent, draw number).
typedef struct {
    sh_words sh_key;
    sh_words sh_counter;
} Random;

// Four draws share a block. Where the draw number is known at compile time, the block is computed once.
uint random_bits(Random* rng) {
    sh_words counter = rng->sh_counter;
    const uint draw = rng->sh_counter.d++;
    counter.d = draw >> 2;
    const sh_words block = sh_threefry(counter, rng->sh_key);
    return draw & 2u ? (draw & 1u ? block.d : block.c) : (draw & 1u ? block.b : block.a);
}

// The next four draws, for a generator that has given whole blocks so far.
sh_words sh_next_block(Random* rng) {
    sh_words counter = rng->sh_counter;
    counter.d >>= 2;
    rng->sh_counter.d += 4u;
    return sh_threefry(counter, rng->sh_key);
}

float random_uniform(Random* rng) {
    return sh_uniform_from(random_bits(rng));
}
float random_uniform(Random* rng, float low, float high) {
    return mix(low, high, random_uniform(rng));
}
float random_normal(Random* rng) {
    return sh_normal_from(random_bits(rng), random_bits(rng));
}

// For controllers, which are written in the kernel dialect.
void sh_activate(float* x) {
    *x = sh_squash(*x);
}

int sh_nearest(int x) {
    return x;
}
int sh_nearest(float x) {
    return (int)floor(x + 0.5f);
}
