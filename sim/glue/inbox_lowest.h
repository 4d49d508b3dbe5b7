// Template: a field that goes to the lowest claim, or to -1 if there is none. An empty inbox holds 0.

void $function$(int id, int claim) {
    require(claim >= 0 && claim < 2147483647);
    sh_send_highest($inbox_at$ + sh_checked_$Agent$_id(id), 2147483647 - claim);
}

void sh_deliver_$inbox$(int* value, const int* received) {
    *value = *received == 0 ? -1 : 2147483647 - *received;
}
