// Template, in the rule language: a Markov brain. The inputs are its first nodes and the outputs its last.
// The program is the number of gates, and then for each: its numbers of inputs and outputs, four input nodes,
// the nodes that each column sets, and for each row the least 31-bit draw that picks each column.

void $think$($Outputs$* out, const $Inputs$* in, $Agent$* me, const World* world, const sh_turn* turn) {
    Random rng = sh_random(world, turn->stream, 3u, me->id);
    uint nodes = (uint)me->sh_memory[0] >> $input_words$ << $input_words$;
    $sense$;

    // Every lane runs the same program, so only the rows and the draws differ between them.
    uint next = 0u;
    uint at = $genes_at$ + 1;
    for (uint gates = sh_read_common($genes_at$); gates > 0u; --gates) {
        const uint inputs = sh_read_common(at);
        const uint outputs = sh_read_common(at + 1);
        uint row = 0u;
        for (uint n = 0u; n < 4u; ++n) {
            const uint bit = (nodes >> sh_read_common(at + 2 + n)) & 1u;
            row = n < inputs ? 2u * row + bit : row;
        }
        const uint columns = at + 6;
        const uint thresholds = columns + ((row + 1u) << outputs);
        const int draw = random_bits(&rng) >> 1;
        uint column = 0u;
        for (uint stride = 1u << outputs >> 1; stride > 0u; stride >>= 1) {
            if (draw >= (int)sh_read(thresholds + column + stride)) column += stride;
        }
        next |= sh_read(columns + column);
        at = columns + (((1u << inputs) + 1u) << outputs);
    }
    if (turn->due > 0.0f) me->sh_memory[0] = next;
    $act$;
}
