// Template: a fully connected layer with tanh. Its genes are a row of weights for each unit, then the biases.
// A unit starts from its bias and adds its inputs in order. $block$ units go at once, to fill the pipelines.

SH_FN void $layer$(sh_real* outputs, const sh_real* inputs, SH_STORE float* genes) {
    SH_UNROLL_GPU($unroll_blocks$)
    for (int from = 0; from < $units$; from += $block$) {
        // The last block steps back to be whole, and does some units again.
        const int first = from + $block$ <= $units$ ? from : $units$ - $block$;
        sh_real sums[$block$];
        SH_EACH (n, $block$) sums[n] = sh_splat(genes[$units$ * $inputs$ + first + n]);
        SH_UNROLL_GPU($unroll_inputs$)
        for (int input = 0; input < $inputs$; ++input) {
            SH_EACH (n, $block$) {
                sums[n] = sh_fma(sh_splat(genes[(first + n) * $inputs$ + input]), inputs[input], sums[n]);
            }
        }
        SH_EACH (n, $block$) {
            sh_activate(genes, &sums[n]);
            outputs[first + n] = sums[n];
        }
    }
}
