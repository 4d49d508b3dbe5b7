// Template: the grid by which a phase sorts large species. A cell is a little wider than the phase's reach, so
// that whatever rounding does, two agents in range lie in the same cell or in adjacent ones.
// Open space is folded onto the grid again and again.

int sh_$phase$_cells_along(float size, float reach) {
    return $open$ ? $most_cells$ : clamp((int)(size / (reach * 1.01f)), 1, $most_cells$);
}

int sh_$phase$_cell_along(float x, float size, float reach) {
    const int cells = sh_$phase$_cells_along(size, reach);
    if (!$open$) return clamp((int)(x * (cells / size)), 0, cells - 1);
    const float far = 20000.0f;  // further out, rounding would exceed the margin
    return (clamp((int)floor(x / (reach * 1.01f)), (int)-far, (int)far) + (int)far) % $most_cells$;
}

float sh_$phase$_reach(const World* world) {
    return $reach$;
}

void sh_$phase$_shape(int shape[3], const World* world) {
    const vec3 size = sh_in_space(space_size(world));
    const float reach = sh_$phase$_reach(world);
    shape[0] = sh_$phase$_cells_along(size.x, reach);
    shape[1] = sh_$phase$_cells_along(size.y, reach);
    shape[2] = $dimensions$ == 3 ? sh_$phase$_cells_along(size.z, reach) : 1;
}

void sh_$phase$_cell(int* cell, const $vec$* position, const World* world) {
    const vec3 size = sh_in_space(space_size(world));
    const vec3 at = sh_in_space(*position);
    const float reach = sh_$phase$_reach(world);
    int shape[3];
    sh_$phase$_shape(shape, world);
    const int layer = $dimensions$ == 3 ? sh_$phase$_cell_along(at.z, size.z, reach) : 0;
    *cell = (layer * shape[1] + sh_$phase$_cell_along(at.y, size.y, reach)) * shape[0] +
            sh_$phase$_cell_along(at.x, size.x, reach);
}

float sh_$phase$_across(float from, float to, int seam, float size) {
    return (to - (seam > 0 ? size : 0.0f)) - (from - (seam < 0 ? size : 0.0f));
}

// As offset_between, for a pair that is known to lie across these seams.
void sh_$phase$_offset_across($vec$* offset, const $vec$* from, const $vec$* to, const int seams[3],
                              const World* world) {
    const vec3 size = sh_in_space(space_size(world));
    const vec3 a = sh_in_space(*from);
    const vec3 b = sh_in_space(*to);
    sh_from_space(offset,
                  vec3(sh_$phase$_across(a.x, b.x, seams[0], size.x), sh_$phase$_across(a.y, b.y, seams[1], size.y),
                       sh_$phase$_across(a.z, b.z, seams[2], size.z)));
}
