// Arithmetic that goes wrong in a known way on a device that is not exact. The operands come from memory,
// so that the compiler cannot fold them, and sim/probe.cpp compares the results with the host's.

SH_KERNEL(1, 0)
void shoal_main(SH_GLOBAL const uint* jobs, SH_GLOBAL const float* data, SH_GLOBAL float* stores,
                SH_GLOBAL float* results, int worlds, int first_step, int last_step, int stages,
                int fullness SH_MORE_PARAMETERS) {
    const sh_real a = sh_splat(data[3 * SH_BLOCK]);
    const sh_real b = sh_splat(data[3 * SH_BLOCK + 1]);
    const sh_real c = sh_splat(data[3 * SH_BLOCK + 2]);
    results[5 * SH_BLOCK] = sh_lane(a * b + c, 0);
    results[5 * SH_BLOCK + 1] = sh_lane(sh_fma(a, b, c), 0);
    results[5 * SH_BLOCK + 2] = sh_lane(a / b, 0);
    results[5 * SH_BLOCK + 3] = sh_lane(sh_sqrt(a), 0);
    results[5 * SH_BLOCK + 4] = sh_lane(a * 1e-30f * 1e-10f, 0);
}
