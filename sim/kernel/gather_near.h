// Template: a thread's agents, which are neighbours in sorted order, look at those in the cells round them.
// An agent meets the same others in the same order whoever shares its thread: the extra ones are out of range.

// `seams` says for each axis whether these others lie across the seam: positive if at the upper end, and negative
// if at the lower. If `knows_seams`, no pair need find that out for itself.
SH_FN void sh_$gather$_some(const sh_team* team, sh_real* work, const sh_real* me, const sh_real* world, int first,
                            int from, int end, const sh_real* seams, bool knows_seams) {
    SH_SORTING(others, $others_sorting_at$, $others_capacity$);
    SH_STORE const float* ids = (SH_STORE const float*)others.ids;
    SH_UNROLL_GPU(2)
    for (int slot = from; slot < end; ++slot) {
        if ($skips_the_dead$ && sh_bits(ids[($dimensions$ + 1) * $others_capacity$ + slot]) == 0u) continue;
        sh_real other[$other_words$ + 1];
        sh_real offset[$dimensions$];
        SH_EACH (word, $other_words$) other[word] = sh_splat((ids + slot)[(word + 1) * $others_capacity$]);
        other[$other_words$] = sh_splat(ids[slot]);
        if (knows_seams) {
            sh_$phase$_offset_across(team, offset, me, other, seams, world);
        } else {
            sh_find_offset(team, offset, me, other, world);
        }
        sh_real notes[SH_NOTES_TERMS] = {sh_integer(slot), sh_from_bits(sh_lane_numbers() + (uint)first)};
        sh_$gather$_unless_me(team, work, me, other, offset, world, notes);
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
        to = from + 1;
        while (to < end && cells[to] < (row + 1) * columns) ++to;
        const sh_word slots = sh_lane_numbers() + (uint)first;
        const sh_mask in_row =
            sh_both(sh_word_less(sh_word_splat((uint)(from - 1)), slots), sh_word_less(slots, sh_word_splat((uint)to)));
        work[0] = sh_select(in_row, due, sh_splat(0.0f));

        const int left = cells[from] - row * columns - 1;
        const int right = cells[to - 1] - row * columns + 1;
        const int own_z = $dimensions$ == 3 ? row / rows : 0;
        const int own_y = row - own_z * rows;
        // No cell is then in a span by both ways round.
        const bool knows_seams =
            $periodic$ && right - left + 1 < columns && rows >= 4 && ($dimensions$ == 2 || layers >= 4);
        sh_span xs, ys, zs;
        sh_span_of(&xs, left, right, columns);
        sh_span_of(&ys, own_y - 1, own_y + 1, rows);
        sh_span_of(&zs, own_z - 1, own_z + 1, $dimensions$ == 3 ? layers : 1);
        SH_FOR_SPAN (z, zs) {
            SH_FOR_SPAN (y, ys) {
                SH_STORE const int* line = others.starts + (z * rows + y) * columns;
                SH_UNROLL(1)
                for (int part = xs.head > 0 ? 0 : 1; part < 2; ++part) {
                    const int lowest = line[part == 0 ? 0 : xs.first];
                    const int past = line[part == 0 ? xs.head : xs.end];
                    const sh_real seams[3] = {sh_integer(part == 0 ? -(right >= columns) : left < 0),
                                              sh_integer((y - own_y) / 2), sh_integer((z - own_z) / 2)};
                    if (knows_seams) {
                        sh_$gather$_some(team, work, me, world, first, lowest, past, seams, true);
                    } else {
                        sh_$gather$_some(team, work, me, world, first, lowest, past, seams, false);
                    }
                }
            }
        }
    }
    work[0] = due;
}
