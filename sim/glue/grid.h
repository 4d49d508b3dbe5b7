// Template: a species whose agents are the cells of a grid over the whole space, numbered row by row.

// Past an edge, the grid wraps in periodic space and repeats its last cell between walls.
int sh_$Agent$_along(int n, int cells) {
    if (!$periodic$) return clamp(n, 0, cells - 1);
    const int wrapped = n % cells;
    return wrapped < 0 ? wrapped + cells : wrapped;
}

int $species$_id(vec2 position, const World* world) {
    const vec2 cell = confine(position, world) * (vec2($columns$, $rows$) / space_size(world));
    return min((int)cell.y, $rows$ - 1) * $columns$ + min((int)cell.x, $columns$ - 1);
}

int $species$_beside(int id, int right, int up) {
    const int row = (uint)id / $columns$u;
    return sh_$Agent$_along(row + up, $rows$) * $columns$ + sh_$Agent$_along(id - row * $columns$ + right, $columns$);
}

vec2 sh_$Agent$_centre(int id, const World* world) {
    const int row = id / $columns$;
    return (vec2(id - row * $columns$, row) + 0.5f) * (space_size(world) / vec2($columns$, $rows$));
}
