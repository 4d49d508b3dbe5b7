// Template: a fully connected layer with tanh. Its genes are a row of weights for each unit, then the biases.
// A unit starts from its bias, and adds in order its inputs and then the $remembered$ last values of its own layer.
// $block$ units go at once, to fill the pipelines.

SH_FN void $layer$(SH_THINK_PARAMETERS) {
    const int row = $inputs$ + $remembered$;
    sh_real* memory = me + $memory_word$ + $first_memory$;
    SH_UNROLL_GPU($unroll_blocks$)
    for (int from = 0; from < $units$; from += $block$) {
        // The last block steps back to be whole, and does some units again.
        const int first = from + $block$ <= $units$ ? from : $units$ - $block$;
        const int weights = $first_gene$ + first * row;
        sh_real sums[$block$];
        SH_EACH (n, $block$) sums[n] = sh_brain_$Agent$(team, me, $first_gene$ + $units$ * row + first + n);
        SH_UNROLL_GPU($unroll_inputs$)
        for (int input = 0; input < $inputs$; ++input) {
            SH_EACH (n, $block$) {
                sums[n] = sh_fma(sh_brain_$Agent$(team, me, weights + n * row + input), inputs[input], sums[n]);
            }
        }
        SH_UNROLL_GPU($unroll_inputs$)
        for (int unit = 0; unit < $remembered$; ++unit) {
            SH_EACH (n, $block$) {
                sums[n] =
                    sh_fma(sh_brain_$Agent$(team, me, weights + n * row + $inputs$ + unit), memory[unit], sums[n]);
            }
        }
        SH_EACH (n, $block$) {
            sh_activate(team, &sums[n]);
            outputs[first + n] = sums[n];
        }
    }
    SH_EACH (unit, $remembered$)
        memory[unit] = sh_select(sh_less(sh_splat(0.0f), turn[0]), outputs[unit], memory[unit]);
}
