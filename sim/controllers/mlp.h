// Template: a multi-layer perceptron, as calls to its layers.

SH_FN void $name$(sh_real* outputs, const sh_real* inputs, SH_STORE float* genes) {
    $layers$;
}
