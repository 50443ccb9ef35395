// Private arrays, structures, vectors, pointers and program-scope variables.

TEST(private_array_with_divergent_indices) {
    uint counts[16] = {0}, total = 0;
    for (uint i = 0; i < GID % 29; i++)
        counts[scramble(GID + i) % 16]++;
    for (uint i = 0; i < 16; i++)
        total += counts[i], YIELD(counts[i]);
    CHECK(total == GID % 29);
}

TEST(insertion_sort) {
    short keys[9];
    for (int i = 0; i < 9; i++) {
        short key = scramble(GID * 9 + i);
        int j = i;
        for (; j > 0 && keys[j - 1] > key; j--)
            keys[j] = keys[j - 1];
        keys[j] = key;
    }
    for (int i = 1; i < 9; i++)
        CHECK(keys[i - 1] <= keys[i]), YIELD(keys[i]);
}

TEST(initialised_private_matrix) {
    int table[6][7] = {{1, 2, 3}, [4] = {[5] = -9}, {4}};
    table[GID % 6][6] = 50;
    int sum = 0;
    for (uint i = 0; i < 42; i++)
        sum += table[i / 7][HIDE(i % 7)];
    CHECK(sum == 51);
}

TEST(private_memory_read_at_other_widths) {
    union {
        uchar bytes[16];
        ushort halves[8];
        ulong words[2];
        float4 floats;
    } cell;
    for (uint i = 0; i < 16; i++)
        cell.bytes[(i + GID) % 16] = (i + GID) % 16;
    CHECK(cell.halves[GID % 8] == (GID % 8) * 0x202 + 0x100);
    CHECK(cell.words[GID & 1] == 0x0706050403020100 + (GID & 1) * 0x0808080808080808);
    CHECK(as_uint(cell.floats.w) == 0x0f0e0d0c);
}

typedef struct {
    char tag;
    double weight;
    short3 place;
    bool flag;
    uint extra[5];
} Record;

NOINLINE Record bumped(Record record, uint index) {
    record.extra[index] += record.place.z;
    record.flag = !record.flag;
    return record;
}

TEST(structures_by_value) {
    Record first = {'a', GID * 0.5, {1, 2, 3}, GID & 1, {10, 20, 30, 40, 50}};
    Record second = bumped(first, GID % 5);
    CHECK(second.extra[GID % 5] == first.extra[GID % 5] + 3 && first.extra[4] == 50);
    CHECK(second.flag != first.flag && second.weight == GID * 0.5 && second.tag == 'a');
}

TEST(structures_in_global_memory) {
    global Record *records = (global Record *)memory;
    records[GID] = (Record){GID, 1.5, {4, 5, 6}, true, {[3] = GID}};
    global uchar *bytes = (global uchar *)(records + HIDE(GID));
    CHECK(sizeof(Record) == 48 && *(global double *)(bytes + 8) == 1.5 && bytes[20] == 6);
    CHECK(bytes[24] == 1 && *(global uint *)(bytes + 40) == GID);
    Record copies[2] = {0};
    copies[GID & 1] = records[HIDE(GID)];
    CHECK(copies[0].extra[3] + copies[1].extra[3] == GID);
}

typedef struct __attribute__((packed)) {
    uchar tag;
    uint value;
    ushort tail;
} Packed;

TEST(packed_structures) {
    global Packed *all = (global Packed *)memory;
    all[GID] = (Packed){1, 0x05040302, 0x0706};
    for (uint i = 0; i < 7; i++)
        CHECK(((global uchar *)memory)[7 * GID + HIDE(i)] == i + 1);
}

typedef struct Node {
    struct Node *next;
    uint value;
} Node;

TEST(list_in_private_memory) {
    Node nodes[6], *head = 0;
    for (uint i = 0; i < GID % 7; i++) {
        Node *node = &nodes[(i + GID) % 6];
        *node = (Node){head, i};
        head = node;
    }
    uint sum = 0;
    for (; head; head = head->next)
        sum += head->value;
    CHECK(sum == triangle(GID % 7));
}

TEST(choice_of_two_private_arrays) {
    uint a[4] = {1, 2, 3, 4}, b[4] = {5, 6, 7, 8};
    uint *chosen = HIDE(GID & 1) ? a : b;
    chosen[GID % 4] = 0;
    CHECK(a[GID % 4] + b[GID % 4] == GID % 4 + (GID & 1 ? 5 : 1));
}

TEST(strides_and_reversals) {
    global ushort *shorts = (global ushort *)(memory + 4000);
    memory[3 * GID] = GID, memory[3 * GID + 1] = 1, memory[3 * GID + 2] = 2;
    memory[2000 - GID] = GID + 5;
    shorts[2 * GID + 1] = GID;
    CHECK(memory[HIDE(3 * GID)] == GID && memory[HIDE(3 * GID + 2)] == 2);
    CHECK(memory[HIDE(2000 - GID)] == GID + 5 && memory[HIDE(4000 + GID)] == GID << 16);
}

TEST(vector_loads_and_stores) {
    vstore3((uint3)(GID, 1, 2), GID, memory + 1);
    CHECK(memory[1 + 3 * GID] == GID && all(vload3(HIDE(GID), memory + 1) == (uint3)(GID, 1, 2)));
    global half *halves = (global half *)(memory + 1000);
    vstorea_half3((float3)(GID, 0.5f, -2), GID, halves);
    CHECK(vload_half(4 * GID + 1, halves) == 0.5f && vloada_half3(HIDE(GID), halves).x == GID);
    uchar own[20];
    vstore16((uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), 0, own + GID % 4);
    CHECK(all(vload2(3, own + GID % 4) == (uchar2)(6, 7)));
}

TEST(vector_components) {
    int8 v = (int8)(0, 1, 2, 3, 4, 5, 6, 7) + (int)GID;
    v.s17 = v.s71, v.hi.even = -v.lo.odd;
    CHECK(all(v - (int)GID == (int8)(0, 7, 2, 3, -7 - 2 * GID, 5, -3 - 2 * GID, 1)));
    v[GID % 8] = 99;
    CHECK(v[HIDE(GID % 8)] == 99 && any(v == 99) && !all(v == 99 && v.s01234560 != v));
    uint4 picks = HIDE((uint4)(GID, 5, 2, 11));
    float4 a = {10, 11, 12, 13}, b = a + 4;
    CHECK(all(shuffle(a, picks) == (float4)(10 + GID % 4, 11, 12, 13)));
    CHECK(all(shuffle2(a, b, picks) == (float4)(10 + GID % 8, 15, 12, 13)));
    CHECK(all(select(a, b, HIDE((int4)(1, -1, 0, INT_MIN))) == (float4)(10, 15, 12, 17)));
    CHECK(select(1.0f, 2.0f, HIDE(1)) == 2 && bitselect(1.0f, -1.0f, HIDE(-0.0f)) == -1);
    CHECK(as_ulong(HIDE((uchar8)(1, 2, 3, 4, 5, 6, 7, 8))) == 0x0807060504030201);
}

NOINLINE void add_through(uint *pointer, uint value) { *pointer += value; }

NOINLINE uint space_of(uint *pointer) {
    return (to_global(pointer) != 0) + 2 * (to_local(pointer) != 0) +
           4 * (to_private(pointer) != 0);
}

TEST(generic_pointers) {
    uint own = 0, kind = GID % 3;
    shared[LID] = 0;
    uint *pointer = kind == 0 ? (uint *)&memory[GID] : kind == 1 ? (uint *)&shared[LID] : &own;
    add_through(pointer, 5);
    CHECK(memory[GID] + 2 * shared[LID] + 4 * own == 5 << kind);
    CHECK(space_of(pointer) == 1 << kind);
    CHECK(space_of(&own) == 4 && space_of(shared) == 2 && space_of(memory) == 1);
}

TEST(a_null_pointer_is_null_in_every_space) {
    local uint *none = 0, *some = 0;
    for (uint i = 0; i < GID % 3; i++)
        some = shared + i;
    uint *generic_none = none, *generic_some = some;
    CHECK(generic_none == 0 && (local uint *)generic_none == none);
    global uint *global_none = 0;
    CHECK((uint *)global_none == generic_none);
    CHECK(generic_some == (GID % 3 ? (uint *)(shared + GID % 3 - 1) : 0));
}

NOINLINE uint space_at_depth(uint *pointer, uint depth) {
    return depth ? HIDE(space_at_depth(pointer, depth - 1)) : space_of(pointer);
}

TEST(a_recursive_function_knows_its_callers_memory) {
    uint own = 0;
    CHECK(space_at_depth(&own, GID % 3) == 4);
    CHECK(space_at_depth(shared, GID % 3) == 2 && space_at_depth(memory, GID % 3) == 1);
}

kernel void generic_pointers_kept_in_memory(PARAMETERS) {
    local uint fixed[4];
    Outcome own = {0}, *outcome = &own;
    uint mine[2];
    uint *pointers[] = {memory + GID, shared + LID, mine + 1, fixed + 3};
    const uint expected[] = {1, 2, 4, 2};
    CHECK(space_of(HIDE(pointers[GID % 4])) == expected[GID % 4]);
    outcomes[GID] = own;
}

TEST(pointers_through_integers) {
    ulong address = HIDE((ulong)(memory + GID));
    *(global uint *)address = 3;
    CHECK(memory[GID] == 3 && (global uint *)address - memory == GID);
    CHECK((global uint *)address >= memory && (global uint *)address != memory + GID + 1);
}

constant ushort primes[] = {2, 3, 5, 7, 11, 13};
constant Record fixed_record = {'z', -2.5, {7, 8, 9}, true, {1, 2}};
constant char *constant words[] = {"zero", "one", "two"};
global uint table[4] = {10, 20, 30, 40};
global uint *global into_table = &table[2];
global uint zeroed[200];

TEST(program_scope_variables) {
    CHECK(primes[GID % 6] * primes[5] % 13 == 0 && primes[HIDE(4)] == 11);
    CHECK(fixed_record.extra[GID % 5] == (GID % 5 < 2) * (GID % 5 + 1));
    CHECK(HIDE(&fixed_record)->place.y == 8 && HIDE(&fixed_record)->weight == -2.5);
    CHECK(words[GID % 3][0] == "zot"[GID % 3]);
    CHECK(into_table[(int)(GID % 4) - 2] == 10 + GID % 4 * 10 && zeroed[GID] == 0);
}

TEST(overlapping_and_sized_copies) {
    uchar bytes[24];
    __builtin_memset(bytes, GID, 24);
    for (uint i = 0; i < 8; i++)
        bytes[i] = i;
    __builtin_memmove(bytes + 2, bytes, 8);
    __builtin_memcpy(bytes + 16, bytes + 2, GID % 8);
    CHECK(bytes[HIDE(9)] == 7 && bytes[16 + GID % 8] == (uchar)GID);
    CHECK(GID % 8 == 0 || bytes[15 + GID % 8] == GID % 8 - 1);
}

TEST(columns_of_different_lengths) {
    uint rows = GID % 11 + 3, pitch = HIDE(300u), sum = 0;
    for (uint row = 0; row < rows; row++)
        memory[row * pitch + GID] = row + GID;
    for (uint row = 0; row < rows; row++)
        sum += memory[row * pitch + GID];
    CHECK(sum == triangle(rows) + rows * GID);
}

TEST(memory_that_runs_along_y) {
    uint x = get_global_id(0) - get_global_offset(0), z = get_global_id(2) - get_global_offset(2);
    uint height = get_global_size(1), plane = get_global_size(0) * height * get_global_size(2);
    global uint *cell = memory + (z * get_global_size(0) + x) * height + get_global_id(1);
    for (uint layer = 0; layer < get_global_size(2) + 1; layer++)
        cell[layer * plane] = GID + layer;
    CHECK(cell[HIDE(plane)] == GID + 1);
}

TEST(lanes_that_fall_in_a_few_runs) {
    uint x = get_local_id(0), pitch = HIDE(9u);
    for (uint i = LID; i < 1024; i += ITEMS)
        shared[i] = 3 * i;
    SYNC;
    CHECK(shared[x % 4] == x % 4 * 3 && shared[x / 8 + 5] == x / 8 * 3 + 15);
    CHECK(shared[x / 8 * pitch + (x & 7 ^ 1)] == 3 * (x / 8 * pitch + (x & 7 ^ 1)));
    CHECK(shared[shared[x >> 3] + x % 2] == 9 * (x >> 3) + x % 2 * 3);
    CHECK(vload4(x / 4, shared).z == x / 4 * 12 + 6);
    if (x % 3)
        CHECK(shared[x / 16] == x / 16 * 3);
    global uint *own = memory + GROUP * 1024 + (LID - x) * 8;
    own[x / 8 * 16 + x % 8] = LID;
    CHECK(own[HIDE(x / 8 * 16 + x % 8)] == LID && own[HIDE(x / 8 * 16 + 8)] == 0 ||
          get_local_size(0) < 8);
}

kernel void local_records_pass_round_a_ring(PARAMETERS) {
    typedef struct {
        uint2 pair;
        uint owner, sum;
    } Record;
    local Record ring[128];
    Outcome own = {0}, *outcome = &own;
    uint lid = get_local_id(0), size = get_local_size(0), row = LID - lid;
    ring[row + lid].pair = (uint2)(LID, 2 * LID);
    ring[row + lid].owner = GID;
    ring[row + lid].sum = 0;
    SYNC;
    for (uint step = 0; step < size; step++) {
        uint other = row + (lid + step) % size;
        ring[other].sum += ring[other].pair.y + lid;
        SYNC;
    }
    // Only some lanes are active, and a mask wraps the index.
    for (uint step = 0; step < 32 && ITEMS >= 32; step++) {
        if (LID < 32 && LID % 3)
            ring[(LID + step) & 31].owner += LID;
        SYNC;
    }
    CHECK(ring[row + lid].owner == GID + (LID < 32 && ITEMS >= 32 ? 331 : 0));
    CHECK(ring[row + lid].sum == 2 * LID * size + triangle(size));
    CHECK(ITEMS < 3 || ring[2].pair.y == 4);
    outcomes[GID] = own;
}
