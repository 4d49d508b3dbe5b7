// Template: a network, as calls to its layers.

SH_FN void $think$(SH_THINK_PARAMETERS) {
    $layers$;
}
