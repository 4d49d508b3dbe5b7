// Template: calls the user's functions in a phase of the world.

void sh_$phase$_add($Sums$* total, const $Agent$* agent, const World* world) {
    sh_know_counts(world);
    $Sums$ terms;
    $Sums$* sum = &terms;
    if (($count$ % $strands$ == 0 || agent->id < $count$) && sh_lives(agent)) {
        $add$;
        *total += terms;
    }
}

void sh_$phase$_join($Sums$* total, const $Sums$* part) {
    *total += *part;
}

void sh_$phase$_update(World* world, const $Sums$* sum) {
    sh_know_counts(world);
    Random generator = sh_random(world, $stream$, 0u, 0);
    Random* rng = &generator;
    $update$;
}
