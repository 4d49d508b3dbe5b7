// Template: a field that agents add to. Amounts are summed as integers, so their order cannot matter;
// a float goes in units of 1/$units$.

void $function$(int id, $type$ amount) {
    const $type$ units = amount * $units$;
    require(abs(units) < 2147483647);
    sh_send_sum($inbox_at$ + sh_checked_$Agent$_id(id), sh_nearest(units));
}

void sh_deliver_$inbox$($type$* value, const int* received) {
    *value += ($type$)*received / $units$;
}
