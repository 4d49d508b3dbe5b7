// Template: each output is a gene.

SH_FN void $think$(SH_THINK_PARAMETERS) {
    SH_EACH (word, $output_words$) outputs[word] = sh_brain_$Agent$(team, me, 0, word);
}
