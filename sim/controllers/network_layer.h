// Template: a fully connected layer with tanh. Its genes are a row of weights for each unit, then the biases.
// A unit starts from its bias, and adds in order its inputs and then the $remembered$ last values of its own layer.

// Several units go at once, to fill the pipelines.
SH_FN void $layer$_units(const sh_team* team, sh_real* sums, const sh_real* inputs, const sh_real* me, int first,
                         int count) {
    const int row = $inputs$ + $remembered$;
    const int weights = $first_gene$ + first * row;
    SH_EACH (n, count) sums[n] = sh_brain_$Agent$(team, me, first, $first_gene$ + $units$ * row + n);
    SH_UNROLL_GPU($unroll_inputs$)
    for (int input = 0; input < $inputs$; ++input) {
        SH_EACH (n, count)
            sums[n] = sh_fma(sh_brain_$Agent$(team, me, weights, n * row + input), inputs[input], sums[n]);
    }
    SH_UNROLL_GPU($unroll_inputs$)
    for (int unit = 0; unit < $remembered$; ++unit) {
        const sh_real last = me[$memory_word$ + $first_memory$ + unit];
        SH_EACH (n, count)
            sums[n] = sh_fma(sh_brain_$Agent$(team, me, weights, n * row + $inputs$ + unit), last, sums[n]);
    }
    SH_EACH (n, count) sh_activate(team, &sums[n]);
}

#if $next_units$ > 0
// This layer and the next in one loop. Units go into the next layer's sums as they are made, so no array is indexed
// by the loop, and a GPU keeps all in registers without unrolling it.
SH_FN void $layer$_feed(const sh_team* team, sh_real* outputs, const sh_real* inputs, const sh_real* me, int first,
                        int count) {
    sh_real units[$block$];
    $layer$_units(team, units, inputs, me, first, count);
    SH_EACH (next, $next_units$) {
        SH_EACH (n, count) {
            outputs[next] =
                sh_fma(sh_brain_$Agent$(team, me, first, $next_gene$ + next * $units$ + n), units[n], outputs[next]);
        }
    }
}

SH_FN void $layer$(SH_THINK_PARAMETERS) {
    const int whole = $units$ / $block$ * $block$;
    SH_EACH (next, $next_units$) outputs[next] = sh_brain_$Agent$(team, me, $next_gene$, $next_units$ * $units$ + next);
    SH_UNROLL(1)
    for (int first = 0; first < whole; first += $block$) $layer$_feed(team, outputs, inputs, me, first, $block$);
    if (whole < $units$) $layer$_feed(team, outputs, inputs, me, whole, $units$ - whole);
    SH_EACH (next, $next_units$) sh_activate(team, &outputs[next]);
}
#else
SH_FN void $layer$(SH_THINK_PARAMETERS) {
    SH_UNROLL_GPU($unroll_blocks$)
    for (int from = 0; from < $units$; from += $block$) {
        // The last block steps back to be whole, and does some units again.
        const int first = from + $block$ <= $units$ ? from : $units$ - $block$;
        sh_real units[$block$];
        $layer$_units(team, units, inputs, me, first, $block$);
        SH_EACH (n, $block$) outputs[first + n] = units[n];
    }
    sh_real* memory = me + $memory_word$ + $first_memory$;
    SH_EACH (unit, $remembered$)
        memory[unit] = sh_select(sh_less(sh_splat(0.0f), turn[0]), outputs[unit], memory[unit]);
}
#endif
