// Template: moves what was sent to one field during a phase into that field, and empties its inbox.

SH_FN void sh_deliver_all_$inbox$(const sh_team* team) {
    SH_FOR_SHARE (first, $count$) {
        SH_STORE float* field = team->store + $agents_at$ + $word$ * $capacity$ + first;
        SH_STORE float* inbox = team->store + $inbox_at$ + first;
        sh_real value = sh_load(field);
        const sh_real received = sh_load(inbox);
        sh_deliver_$inbox$(team, &value, &received);
        sh_save(field, value);
        sh_save(inbox, sh_splat(0.0f));
    }
}
