// A counting sort of a species by cell and then by id, into a copy. Threads race for places within a cell, and
// then rank themselves by id, so the order is the same however the race went.

typedef struct {
    SH_STORE int* starts;  // by cell, and one more: where its agents begin
    SH_STORE int* cells;   // by id
    SH_STORE int* slots;   // by id: its place in its cell's race, and then in the sorted order
    SH_STORE int* racers;  // ids, in the race's order
    SH_STORE int* sorted_cells;
    SH_STORE int* ids;  // in sorted order; the agents' words follow, and then room for their new words
} sh_sorting;

// This and sh_span_of fill in a struct, because Oclgrind cannot run a kernel in which one is returned.
SH_FN void sh_sorting_at(sh_sorting* sorting, const sh_team* team, int at, int capacity) {
    sorting->cells = (SH_STORE int*)team->store + at;
    sorting->starts = sorting->cells - SH_SORT_CELLS;
    sorting->slots = sorting->cells + capacity;
    sorting->racers = sorting->slots + capacity;
    sorting->sorted_cells = sorting->racers + capacity;
    sorting->ids = sorting->sorted_cells + capacity;
}

#define SH_SORTING(name, at, capacity) \
    sh_sorting name;                   \
    sh_sorting_at(&name, team, at, capacity)

// Each thread has a stretch of the cells. It adds that up, and then starts from the stretches before its own.
// That last sum costs the square of the threads, so where memory is quick a quarter of them do all.
SH_FN void sh_counts_to_starts(const sh_team* team, SH_STORE int* starts) {
    SH_STORE int* totals = (SH_STORE int*)team->store + SH_SORT_TOTALS_AT;
    const int threads = SH_STORE_IS_ON_CHIP ? (SH_TEAM + 3) / 4 : SH_TEAM;
    const int stretch = (SH_SORT_CELLS + threads - 1) / threads | 1;  // odd, so that threads use different banks
    const int first = team->thread * stretch;
    const int end = !team->active ? 0 : (first + stretch < SH_SORT_CELLS ? first + stretch : SH_SORT_CELLS);
    int sum = 0;
    for (int cell = first; cell < end; ++cell) sum += starts[cell];
    totals[team->thread] = sum;
    SH_SYNC();
    sum = 0;
    for (int thread = 0; first < end && thread < team->thread; ++thread) sum += totals[thread];
    for (int cell = first; cell < end; ++cell) {
        const int count = starts[cell];
        starts[cell] = sum;
        sum += count;
    }
    SH_SYNC();
}

// Begins once `cells` is filled in and `starts` is zero.
SH_FN void sh_sort(const sh_team* team, sh_sorting s, SH_STORE const float* agents, int words, int count,
                   int capacity) {
    const int end = team->active ? count : 0;
    for (int id = team->thread; id < end; id += SH_TEAM) s.slots[id] = SH_ATOMIC_ADD(s.starts + s.cells[id], 1);
    SH_SYNC();
    sh_counts_to_starts(team, s.starts);
    for (int id = team->thread; id < end; id += SH_TEAM) s.racers[s.starts[s.cells[id]] + s.slots[id]] = id;
    SH_SYNC();
    for (int place = team->thread; place < end; place += SH_TEAM) {
        const int id = s.racers[place];
        const int cell = s.cells[id];
        int slot = place;  // a team of one has raced in order
        if (SH_TEAM > 1) {
            slot = s.starts[cell];
            for (int rival = slot, last = s.starts[cell + 1]; rival < last; ++rival)
                slot += s.racers[rival] < id ? 1 : 0;
        }
        s.sorted_cells[slot] = cell;
        s.ids[slot] = id;
        s.slots[id] = slot;
    }
    SH_SYNC();
    // A word at a time, so that the scattered reads stay within an array that fits the cache.
    for (int word = 0; word < words; ++word) {
        SH_STORE float* copy = (SH_STORE float*)s.ids + (word + 1) * capacity;
        for (int slot = team->thread; slot < end; slot += SH_TEAM) copy[slot] = agents[word * capacity + s.ids[slot]];
    }
    SH_SYNC();
}

// The cells from `low` to `high` along an axis that wraps, in ascending order: [0, head) and then [first, end).
typedef struct {
    int head, first, end;
} sh_span;

SH_FN void sh_span_of(sh_span* span, int low, int high, int cells) {
    const bool whole = high - low + 1 >= cells;
    const bool wraps = !whole && (low < 0 || high >= cells);
    span->head = !wraps ? 0 : (low < 0 ? high + 1 : high + 1 - cells);
    span->first = whole ? 0 : (low < 0 ? low + cells : low);
    span->end = whole || wraps ? cells : high + 1;
}

SH_FN int sh_next_in(sh_span span, int cell) {
    return cell + 1 < span.head || cell >= span.first ? cell + 1 : span.first;
}

#define SH_FOR_SPAN(cell, span) for (int cell = sh_next_in(span, -1); cell < span.end; cell = sh_next_in(span, cell))
