// Threefry-4x32 with 20 rounds (Salmon, Moraes, Dror and Shaw, 2011), and draws made from its words.
// It is counter-based, so a draw does not depend on which thread makes it or when.

typedef struct {
    uint a, b, c, d;
} sh_words;

inline sh_words sh_threefry_two_rounds(sh_words x, uint r0, uint r1, uint r2, uint r3) {
    x.a += x.b;
    x.b = sh_rotate(x.b, r0) ^ x.a;
    x.c += x.d;
    x.d = sh_rotate(x.d, r1) ^ x.c;
    x.a += x.d;
    x.d = sh_rotate(x.d, r2) ^ x.a;
    x.c += x.b;
    x.b = sh_rotate(x.b, r3) ^ x.c;
    return x;
}

inline sh_words sh_threefry_add(sh_words x, uint a, uint b, uint c, uint d) {
    const sh_words sum = {x.a + a, x.b + b, x.c + c, x.d + d};
    return sum;
}

// The eight rotations repeat, so the rounds come in two alternating groups of four.
inline sh_words sh_threefry_even(sh_words x) {
    return sh_threefry_two_rounds(sh_threefry_two_rounds(x, 10u, 26u, 11u, 21u), 13u, 27u, 23u, 5u);
}
inline sh_words sh_threefry_odd(sh_words x) {
    return sh_threefry_two_rounds(sh_threefry_two_rounds(x, 6u, 20u, 17u, 11u), 25u, 10u, 18u, 20u);
}

inline sh_words sh_threefry(sh_words counter, sh_words key) {
    const uint parity = 0x1bd11bdau ^ key.a ^ key.b ^ key.c ^ key.d;
    sh_words x = sh_threefry_add(counter, key.a, key.b, key.c, key.d);
    x = sh_threefry_add(sh_threefry_even(x), key.b, key.c, key.d, parity + 1u);
    x = sh_threefry_add(sh_threefry_odd(x), key.c, key.d, parity, key.a + 2u);
    x = sh_threefry_add(sh_threefry_even(x), key.d, parity, key.a, key.b + 3u);
    x = sh_threefry_add(sh_threefry_odd(x), parity, key.a, key.b, key.c + 4u);
    return sh_threefry_add(sh_threefry_even(x), key.a, key.b, key.c, key.d + 5u);
}

// In [0, 1), from the top 24 bits, all of which a float holds.
inline float sh_uniform_from(uint word) {
    return (float)(int)(word >> 8) * 5.96046448e-8f;
}

// Box and Muller's transform.
inline float sh_normal_from(uint first, uint second) {
    const float radius = sh_sqrt(-2.0f * log(1.0f - sh_uniform_from(first)));
    return radius * cos(2.0f * PI * sh_uniform_from(second));
}
