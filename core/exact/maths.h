// Elementary functions that give the same bits on the host and on every device. This file and threefry.h
// are written in the rule language, and are C++ too. The coefficients are minimax fits for relative error.
// A NaN goes through as a NaN.

const float PI = 3.14159274f;

// Adding this to a small float rounds it to a whole number, which then sits in the sum's low bits.
const float sh_rounder = 12582912.0f;

inline float sh_with_sign_of(float magnitude, float sign) {
    return sh_from_bits(sh_bits(magnitude) ^ (sh_bits(sign) & 0x80000000u));
}

// sin(x + quarter_turns * pi/2). Beyond |x| = 1e6 it loses accuracy, but stays within [-1, 1].
inline float sh_sin_shifted(float x, uint quarter_turns) {
    const float rounded = sh_fma(x, 0.636619747f, sh_rounder);
    const float k = rounded - sh_rounder;
    const uint quadrant = sh_bits(rounded) + quarter_turns;
    float r = sh_fma(k, -1.57079637f, x);  // Cody and Waite: pi/2 in three parts
    r = sh_fma(k, 4.37113883e-8f, r);
    r = sh_fma(k, 1.71512451e-15f, r);
    r = sh_abs(r) > 1.0f ? 0.0f : r;

    const float r2 = r * r;
    const float odd = sh_fma(sh_fma(-1.9503056e-4f, r2, 8.332071e-3f), r2, -1.6666654e-1f);
    const float even = sh_fma(sh_fma(2.4419187e-5f, r2, -1.3887194e-3f), r2, 4.166664e-2f);
    const float sine = sh_fma(odd * r2, r, r);
    const float cosine = sh_fma(sh_fma(even, r2, -0.5f), r2, 1.0f);
    return sh_from_bits(sh_bits((quadrant & 1u) != 0u ? cosine : sine) ^ ((quadrant & 2u) << 30));
}

inline float sin(float x) {
    return sh_sin_shifted(x, 0u);
}
inline float cos(float x) {
    return sh_sin_shifted(x, 1u);
}

inline float exp(float x) {
    const float above_zero = x < -104.0f ? -104.0f : x;  // past these it is 0 and infinity
    const float bounded = above_zero > 89.0f ? 89.0f : above_zero;
    const float rounded = sh_fma(bounded, 1.44269502f, sh_rounder);
    const float k = rounded - sh_rounder;
    const float r = sh_fma(k, 1.90465421e-9f, sh_fma(k, -0.693147182f, bounded));

    float p = sh_fma(1.3814567e-3f, r, 8.368738e-3f);
    p = sh_fma(p, r, 4.166839e-2f);
    p = sh_fma(p, r, 1.6666521e-1f);
    p = sh_fma(p, r, 4.9999994e-1f);
    p = sh_fma(p, r * r, r) + 1.0f;

    // 2^k comes in two halves, each of which is a normal float.
    const uint exponents = (sh_bits(rounded) - sh_bits(sh_rounder) + 254u) & 0x1ffu;
    const uint first = exponents >> 1;
    return p * sh_from_bits(first << 23) * sh_from_bits((exponents - first) << 23);
}

inline float log(float x) {
    const bool denormal = x < 1.17549435e-38f;
    // Splits x into 2^k (1 + f), with 1 + f between the square roots of 1/2 and 2.
    const uint shifted = sh_bits(denormal ? x * 8388608.0f : x) + (0x3f800000u - 0x3f3504f3u);
    const float k = (float)(int)(shifted >> 23) - (denormal ? 150.0f : 127.0f);
    const float f = sh_from_bits((shifted & 0x007fffffu) + 0x3f3504f3u) - 1.0f;

    float p = sh_fma(-7.6218285e-2f, f, 1.2904517e-1f);
    p = sh_fma(p, f, -1.3243009e-1f);
    p = sh_fma(p, f, 1.4181814e-1f);
    p = sh_fma(p, f, -1.6609079e-1f);
    p = sh_fma(p, f, 2.0001975e-1f);
    p = sh_fma(p, f, -2.5001583e-1f);
    p = sh_fma(p, f, 3.3333325e-1f);
    p = sh_fma(p, f, -4.9999988e-1f);
    const float result = sh_fma(k, 0.693147182f, sh_fma(k, -1.90465421e-9f, sh_fma(p, f * f, f)));

    const float infinity = sh_from_bits(0x7f800000u);
    const float positive = x < infinity ? result : x;
    const float otherwise = x == 0.0f ? -infinity : sh_from_bits(0x7fc00000u);
    return x > 0.0f ? positive : otherwise;
}

inline float tanh(float x) {
    const float a = sh_abs(x);
    const float a2 = a * a;
    float p = sh_fma(-5.8951196e-3f, a2, 2.0795941e-2f);
    p = sh_fma(p, a2, -5.3783823e-2f);
    p = sh_fma(p, a2, 1.3331924e-1f);
    p = sh_fma(p, a2, -3.33333e-1f);
    const float near_zero = sh_fma(p * a2, a, a);
    const float further = 1.0f - 2.0f / (exp(a + a) + 1.0f);
    return sh_with_sign_of(a < 0.6f ? near_zero : further, x);
}

// tanh to within 6e-5, in twelve operations with no division: the controllers' activation.
// 1 - tanh(a) is the eighth power of a nearly straight function, which a short polynomial follows.
inline float sh_squash(float x) {
    const float a = sh_abs(x) > 5.0f ? 5.0f : sh_abs(x);
    float q = sh_fma(-9.7564436e-5f, a, 1.343748e-3f);
    q = sh_fma(q, a, -6.6635734e-3f);
    q = sh_fma(q, a, 1.1939142e-2f);
    q = sh_fma(q, a, 1.0373613e-2f);
    q = sh_fma(q, a, -5.615571e-2f);
    q = sh_fma(q, a, -1.2481405e-1f);
    q = sh_fma(q, a, 1.0f);
    q = q * q;
    q = q * q;
    return sh_with_sign_of(sh_fma(-q, q, 1.0f), x);
}

// For a normal, positive float; it is large and finite at 0. Halving the exponent guesses it to 4%, a step of Newton's
// kind takes that to 0.1%, and one of the third order does the rest. It costs half of a square root and a division.
inline float inversesqrt(float x) {
    const float guess = sh_from_bits(0x5f0b3000u - (sh_bits(x) >> 1));
    const float y = guess * sh_fma(-(x * guess), guess, 1.8910178f);
    const float miss = sh_fma(-(x * y), y, 1.0f);
    return sh_fma(y * miss, sh_fma(miss, 0.375f, 0.5f), y);
}

// The sign of a zero is ignored, and atan2(0, 0) is 0.
inline float atan2(float y, float x) {
    const bool steep = sh_abs(y) > sh_abs(x);
    const float shorter = steep ? sh_abs(x) : sh_abs(y);
    const float longer = steep ? sh_abs(y) : sh_abs(x);
    const float t = shorter / (longer == 0.0f ? 1.0f : longer);

    const float t2 = t * t;
    float p = sh_fma(2.9206402e-3f, t2, -1.6367735e-2f);
    p = sh_fma(p, t2, 4.3211576e-2f);
    p = sh_fma(p, t2, -7.552192e-2f);
    p = sh_fma(p, t2, 1.0665996e-1f);
    p = sh_fma(p, t2, -1.4211053e-1f);
    p = sh_fma(p, t2, 1.9993773e-1f);
    p = sh_fma(p, t2, -3.3333153e-1f);
    float angle = sh_fma(p * t2, t, t);
    angle = steep ? 0.5f * PI - angle : angle;
    angle = x < 0.0f ? PI - angle : angle;
    return y < 0.0f ? -angle : angle;
}
