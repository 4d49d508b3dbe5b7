// Template, in the rule language: a Markov brain. The inputs are its first nodes and the outputs its last.
// A brain is the number of gates, and then for each: its numbers of inputs and outputs, four input nodes,
// the nodes that each column sets, and for each row the least 31-bit draw that picks each column.
// A gate of zeros ends it, for lanes to read while others have gates left.

// In a clonal team every lane runs the same gates, and only the rows and the draws differ between them.
uint $think$_gate_word(uint at) {
    return $mixed$ ? sh_read_data(at) : sh_read_common_data(at);
}

void $think$($Outputs$* out, const $Inputs$* in, $Agent$* me, const World* world, const sh_turn* turn) {
    Random rng = sh_random(world, turn->stream, 3u, me->id);
    uint nodes = (uint)me->sh_memory[0] >> $input_words$ << $input_words$;
    $sense$;

    uint at = sh_read($brain_at$);
    if ($mixed$) at = sh_read_data(at + (me->id < $count$ ? me->id : 0));
    uint next = 0u;
    for (uint gates = $think$_gate_word(at++); gates > 0u; --gates) {
        const uint inputs = $think$_gate_word(at);
        const uint outputs = $think$_gate_word(at + 1);
        uint row = 0u;
        for (uint n = 0u; n < 4u; ++n) {
            const uint bit = (nodes >> $think$_gate_word(at + 2 + n)) & 1u;
            row = n < inputs ? 2u * row + bit : row;
        }
        const uint columns = at + 6;
        const uint thresholds = columns + ((row + 1u) << outputs);
        const int draw = random_bits(&rng) >> 1;
        uint column = 0u;
        for (uint stride = 1u << outputs >> 1; stride > 0u; stride >>= 1) {
            if (draw >= (int)sh_read_data(thresholds + column + stride)) column += stride;
        }
        next |= sh_read_data(columns + column);
        at = columns + (((1u << inputs) + 1u) << outputs);
    }
    if (turn->due > 0.0f) me->sh_memory[0] = next;
    $act$;
}
