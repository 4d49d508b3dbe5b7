// Template, in the rule language: a Markov brain. The inputs are its first nodes and the outputs its last.
// A brain is the number of gates, and then for each:
// - a word with four input nodes of five bits each, then four less its number of inputs, then its number of outputs;
// - the nodes that each column sets;
// - for each row, a table for Walker's alias method. A draw's top bits pick a slot. The rest, compared with the slot's
//   top 28 bits, choose between the slot's own column and the one in its low four.
// A gate of zeros ends it, for lanes to read while others have gates left.

// In a clonal team every lane runs the same gates, and only the rows and the draws differ between them.
uint $think$_gate_word(uint at) {
    return $mixed$ ? sh_read_data(at) : sh_read_common_data(at);
}

void $think$($Outputs$* out, const $Inputs$* in, $Agent$* me, const World* world, const sh_turn* turn) {
    Random rng = sh_random(world, turn->stream, 3u, me->id);
    uint sensed = 0u;
    $sense$;
    const uint nodes = (uint)me->sh_memory[0] >> $input_words$ << $input_words$ | sensed;

    uint at = sh_read($brain_at$);
    if ($mixed$) at = sh_read_data(at + (me->id < $count$ ? me->id : 0));
    uint next = 0u;
    const int gates = $think$_gate_word(at++);
    sh_words draws;
    for (int gate = 0; gate < gates; ++gate) {
        if ((gate & 3) == 0) draws = sh_next_block(&rng);
        const uint head = $think$_gate_word(at++);
        const uint absent = (head >> 20) & 3u;
        const uint outputs = head >> 22;
        uint row = 0u;
        for (uint n = 0u; n < 4u; ++n) row = 2u * row + ((nodes >> (head >> 5u * n)) & 1u);
        const uint slot = draws.a >> 28 >> (4u - outputs);
        const uint odds = sh_read_data(at + (((row >> absent) + 1u) << outputs) + slot);
        next |= sh_read_data(at + ((int)(draws.a & 0xfffffffu) < (int)(odds >> 4) ? slot : odds & 15u));
        draws = {draws.b, draws.c, draws.d};
        at += ((16u >> absent) + 1u) << outputs;
    }
    if (turn->due > 0.0f) me->sh_memory[0] = next;
    $act$;
}
