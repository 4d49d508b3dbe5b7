// Template: one species.

bool sh_lives(const $Agent$* agent) {
    return $alive$;
}

int sh_checked_$Agent$_id(int id) {
    const bool outside = (uint)id >= $count$u;
    sh_fault_if(outside, sh_fault_index);
    return outside ? 0 : id;
}

// As it was when the phase began. Fields that the caller leaves unused are never read.
$Agent$ $species$_at(int id) {
    const uint at = $agents_at$ + sh_checked_$Agent$_id(id);
    $Agent$ agent;
    $read_words$;
    agent.id = id;
    return agent;
}
