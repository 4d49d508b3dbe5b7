// Template: a thread's agents, which are neighbours in sorted order, look at those in the cells round them.
// An agent meets the same others in the same order whoever shares its thread: the extra ones are out of range.

SH_FN void sh_$gather$_some(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int from,
                            int end) {
    SH_SORTING(others, $others_sorting_at$, $others_capacity$);
    SH_STORE const float* ids = (SH_STORE const float*)others.ids;
    for (int slot = from; slot < end; ++slot) {
        sh_real other[$other_words$ + 1];
        SH_EACH (word, $other_words$) other[word] = sh_splat(ids[(word + 1) * $others_capacity$ + slot]);
        other[$other_words$] = sh_splat(ids[slot]);
        if ($own_species$) {
            sh_$gather$_unless_me(team, work, me, other, world);
        } else {
            sh_$gather$_one(team, work, me, other, world);
        }
    }
}

SH_FN void sh_$gather$(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int first) {
    SH_SORTING(own, $sorting_at$, $capacity$);
    SH_SORTING(others, $others_sorting_at$, $others_capacity$);
    SH_STORE const int* cells = own.sorted_cells;
    sh_real shape[3] = {sh_splat(0.0f), sh_splat(0.0f), sh_splat(0.0f)};
    sh_$phase$_shape(team, shape, world);
    const int columns = (int)sh_bits(sh_lane(shape[0], 0));
    const int rows = (int)sh_bits(sh_lane(shape[1], 0));
    const int layers = (int)sh_bits(sh_lane(shape[2], 0));

    // The lanes that lie in one row of cells go together, while any others are not due.
    const sh_real due = work[0];
    const int end = first + SH_LANES < $count$ ? first + SH_LANES : $count$;
    for (int from = first, to = first; from < end; from = to) {
        const int row = cells[from] / columns;
        while (to < end && cells[to] < (row + 1) * columns) ++to;
        const sh_word slots = sh_lane_numbers() + (uint)first;
        const sh_mask in_row =
            sh_both(sh_word_less(sh_word_splat((uint)(from - 1)), slots), sh_word_less(slots, sh_word_splat((uint)to)));
        work[0] = sh_select(in_row, due, sh_splat(0.0f));

        sh_span xs, ys, zs;
        sh_span_of(&xs, cells[from] - row * columns - 1, cells[to - 1] - row * columns + 1, columns);
        sh_span_of(&ys, row % rows - 1, row % rows + 1, rows);
        sh_span_of(&zs, row / rows - 1, row / rows + 1, layers);
        SH_FOR_SPAN (z, zs) {
            SH_FOR_SPAN (y, ys) {
                SH_STORE const int* line = others.starts + (z * rows + y) * columns;
                SH_UNROLL(1)
                for (int part = xs.head > 0 ? 0 : 1; part < 2; ++part) {
                    sh_$gather$_some(team, work, me, world, line[part == 0 ? 0 : xs.first],
                                     line[part == 0 ? xs.head : xs.end]);
                }
            }
        }
    }
    work[0] = due;
}
