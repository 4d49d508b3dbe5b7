// Template: fuzzy rules. In the brain, a rule has a slope and an offset for each input, which put the feet of its
// triangle at -1 and 1 or are zero; and then for each output its weight times its centre, and its weight.

SH_FN void $think$(SH_THINK_PARAMETERS) {
    const float lows[$input_words$] = {$lows$};
    const float highs[$input_words$] = {$highs$};
    sh_real within[$input_words$];
    SH_EACH (n, $input_words$) {
        within[n] = sh_keep_less(SH_ALL, sh_keep_more(SH_ALL, inputs[n], sh_splat(lows[n])), sh_splat(highs[n]));
    }
    sh_real sums[2 * $output_words$];
    SH_EACH (n, 2 * $output_words$) sums[n] = sh_splat(0.0f);

    SH_UNROLL_GPU(4)
    for (int rule = 0; rule < $rules$; ++rule) {
        const int at = rule * 2 * ($input_words$ + $output_words$);
        sh_real furthest = sh_splat(0.0f);
        SH_EACH (n, $input_words$) {
            const sh_real from_peak =
                sh_fma(within[n], sh_brain_$Agent$(team, me, at, 2 * n), sh_brain_$Agent$(team, me, at, 2 * n + 1));
            furthest = sh_keep_more(SH_ALL, sh_abs(from_peak), furthest);
        }
        const sh_real truth = sh_keep_more(SH_ALL, sh_splat(1.0f) - furthest, sh_splat(0.0f));
        SH_EACH (n, 2 * $output_words$) {
            sums[n] = sh_fma(truth, sh_brain_$Agent$(team, me, at, 2 * $input_words$ + n), sums[n]);
        }
    }
    SH_EACH (n, $output_words$) {
        const sh_mask any_holds = sh_less(sh_splat(0.0f), sums[2 * n + 1]);
        outputs[n] = sums[2 * n] / sh_select(any_holds, sums[2 * n + 1], sh_splat(1.0f));
    }
}
