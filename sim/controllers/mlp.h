// Template: a multi-layer perceptron, as calls to its layers.

SH_FN void $think$(SH_THINK_PARAMETERS) {
    SH_STORE float* genes = store + $genes_at$;
    $layers$;
}
