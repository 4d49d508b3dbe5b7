// Template: an agent before set-up. Its words are zero until here.

void sh_create_$Agent$($Agent$* me, const World* world) {
    $create$;
}
