// Template: each axis is cut into 32 bins, which repeat (sim/kernel/gather_culled.h). Rounding never reverses an order,
// so whatever is in reach lies between the bins of the reach's two ends.

// No offset of more than 2e19 has a square, and so none is ever in reach.
float sh_$gather$_reach(const World* world) {
    return $open$ ? min(abs($within$), 2e19f) : abs($within$);
}

// A whole number, to which sh_rounder has been added.
float sh_$gather$_bin_along(float x, float size, float margin, const World* world) {
    const float bins = fma(x, $open$ ? 4.0f / sh_$gather$_reach(world) : ($periodic$ ? 32.0f : 31.0f) / size, margin);
    return ($periodic$ ? bins : clamp(bins, $open$ ? -1e6f : 0.0f, $open$ ? 1e6f : 31.0f)) + sh_rounder;
}

vec3 sh_$gather$_bins_at($vec$ position, float margin, const World* world) {
    const vec3 at = sh_in_space(position);
    const vec3 size = sh_in_space(space_size(world));
    return vec3(sh_$gather$_bin_along(at.x, size.x, margin, world), sh_$gather$_bin_along(at.y, size.y, margin, world),
                sh_$gather$_bin_along(at.z, size.z, margin, world));
}

void sh_$gather$_bins(vec3* bins, const $vec$* position, const World* world) {
    *bins = sh_$gather$_bins_at(*position, 0.0f, world);
}

// The margin is for an image across the seam, whose bin is rounded otherwise.
void sh_$gather$_window(sh_bin_range window[3], const $vec$* position, const World* world) {
    const float margin = $periodic$ ? 0.001f : 0.0f;
    const vec3 first = sh_$gather$_bins_at(*position - sh_$gather$_reach(world), -margin, world);
    const vec3 last = sh_$gather$_bins_at(*position + sh_$gather$_reach(world), margin, world);
    window[0] = sh_bins_between(first.x, last.x);
    window[1] = sh_bins_between(first.y, last.y);
    window[2] = sh_bins_between(first.z, last.z);
}
