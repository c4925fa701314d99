// Tensor copies, with seeded maps. With a number, it makes that one of the mistakes instead.
#include "cases.cuh"

enum { THREADS = 128, SHARED_BYTES = 16 << 10, TENSOR_BYTES = 256 << 10, CASES = 240 };
enum action { LOAD, STORE, ADD, MIN, MAX, INC, DEC, AND, OR, XOR };

struct request {
    action what;
    int rank, at[5];
    uint32_t offset, bytes;
};

#define AT_1 "{%2}"
#define AT_2 "{%2,%3}"
#define AT_3 "{%2,%3,%4}"
#define AT_4 "{%2,%3,%4,%5}"
#define AT_5 "{%2,%3,%4,%5,%6}"
#define ISSUE(text)                                                                    \
    asm volatile(text ::"r"(tile), "l"(map), "r"(r.at[0]), "r"(r.at[1]), "r"(r.at[2]), \
                 "r"(r.at[3]), "r"(r.at[4]), "r"(barrier), "l"(0x1000000000000000)     \
                 : "memory")
#define REDUCE(n, which, name)                                                                     \
    if (r.rank == n && r.what == which)                                                            \
    ISSUE("cp.reduce.async.bulk.tensor." #n "d.global.shared::cta." name ".bulk_group [%1," AT_##n \
          "],[%0];")
#define OF_RANK(n)                                                                                 \
    if (r.rank == n && r.what == LOAD) {                                                           \
        ISSUE("cp.async.bulk.prefetch.tensor." #n "d.L2.global [%1," AT_##n "];");                 \
        ISSUE("cp.async.bulk.tensor." #n "d.shared::cluster.global.tile.mbarrier::complete_tx::"   \
              "bytes.L2::cache_hint [%0],[%1," AT_##n "],[%7],%8;");                               \
    }                                                                                              \
    if (r.rank == n && r.what == STORE)                                                            \
        ISSUE("cp.async.bulk.tensor." #n "d.global.shared::cta.bulk_group [%1," AT_##n "],[%0];"); \
    REDUCE(n, ADD, "add");                                                                         \
    REDUCE(n, MIN, "min");                                                                         \
    REDUCE(n, MAX, "max");                                                                         \
    REDUCE(n, INC, "inc");                                                                         \
    REDUCE(n, DEC, "dec");                                                                         \
    REDUCE(n, AND, "and");                                                                         \
    REDUCE(n, OR, "or");                                                                           \
    REDUCE(n, XOR, "xor")

static __device__ void issue(const request &r, const CUtensorMap *map, uint32_t tile,
                             uint32_t barrier)
{
    ISSUE("prefetch.tensormap [%1];");
    OF_RANK(1);
    OF_RANK(2);
    OF_RANK(3);
    OF_RANK(4);
    OF_RANK(5);
}

static __global__ void copy(const __grid_constant__ CUtensorMap map, request r, uint4 *contents)
{
    __shared__ __align__(1024) uint4 tile[SHARED_BYTES / 16];
    __shared__ uint64_t landed;
    for (int i = threadIdx.x; i < SHARED_BYTES / 16; i += THREADS)
        tile[i] = contents[i];
    if (threadIdx.x == 0)
        make_barrier(&landed, 1);
    fence_and_meet();
    if (threadIdx.x == 0) {
        arrive_and_expect(&landed, r.what == LOAD ? r.bytes : 0);
        issue(r, &map, in_shared(tile) + r.offset, in_shared(&landed));
        asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
    }
    wait_for(&landed, 0);
    for (int i = threadIdx.x; i < SHARED_BYTES / 16; i += THREADS)
        contents[i] = tile[i];
}

struct layout {
    int type, rank, swizzle, fill;
    cuuint64_t sizes[5], strides[5];
    cuuint32_t box[5], steps[5];
};

static const int element_bytes[] = {1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};
static char *tensor;
static uint4 *contents;

static CUresult encode(CUtensorMap *map, const layout &l, int offset = 0)
{
    return cuTensorMapEncodeTiled(map, (CUtensorMapDataType)l.type, l.rank, tensor + offset,
                                  l.sizes, l.strides, l.box, l.steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
                                  (CUtensorMapSwizzle)l.swizzle, CU_TENSOR_MAP_L2_PROMOTION_NONE,
                                  (CUtensorMapFloatOOBfill)l.fill);
}

// As any floating-point type these are finite, and some are subnormal.
static void fill(void *on_device, size_t bytes)
{
    static uint16_t pairs[TENSOR_BYTES / 2];
    for (size_t i = 0; i < bytes / 2; i++)
        pairs[i] = (uint16_t)(below(1 << 16) & (below(4) ? 0xBFFF : 0x807F));
    CHECK(cudaMemcpy(on_device, pairs, bytes, cudaMemcpyHostToDevice));
}

static void run(const char *name, const layout &l, request r, size_t tensor_bytes)
{
    CUtensorMap map;
    if (encode(&map, l)) {
        printf("%s: refused\n", name);
        return;
    }
    fill(tensor, tensor_bytes);
    fill(contents, SHARED_BYTES);
    copy<<<1, THREADS>>>(map, r, contents);
    print_digest(name, r.what == LOAD ? (void *)contents : tensor,
                 r.what == LOAD ? SHARED_BYTES : tensor_bytes);
}

// One that the PTX manual allows for the action.
static int random_type(action what)
{
    static const int added[] = {2, 3, 4, 6, 7, 9, 10, 7}, compared[] = {2, 3, 4, 5, 6, 9};
    return what <= STORE ? below(13)
           : what == ADD ? added[below(8)]
           : what <= MAX ? compared[below(6)]
           : what <= DEC ? 2
                         : 2 + 2 * below(2);
}

static void try_case(int number)
{
    seed = number;
    request r = {number % 4 < 2    ? LOAD
                 : number % 4 == 2 ? STORE
                 : below(3)        ? (action)(ADD + below(8))
                                   : ADD,
                 1 + (int)below(5)};
    layout l = {random_type(r.what), r.rank, (int)below(4)};
    const int size = element_bytes[l.type], in_piece = 16 / size;
    l.fill = l.type >= 6 && below(3) == 0;
    r.bytes = 16 * (!l.swizzle ? 1 + below(10)
                    : below(4) ? 1 << l.swizzle
                               : 1 + below(1 << l.swizzle));
    r.offset = 128 * below(8);
    size_t extent = 0;
    for (int axis = 0; axis < r.rank; axis++) {
        const uint32_t most = r.rank == 2 ? 24 : r.rank == 3 ? 6 : 3;
        l.box[axis] = axis ? 1 + below(most) : r.bytes / size;
        l.steps[axis] = axis && below(4) == 0 ? 1 + below(l.box[axis] < 3 ? l.box[axis] : 3) : 1;
        l.sizes[axis] = 1 + l.box[axis] / 2 + below(l.box[axis] + 1);
        r.at[axis] = axis ? below(3) : in_piece * below(2);
        r.at[axis] -= r.what == LOAD && below(4) == 0 ? (axis ? 2 : in_piece) : 0;
        r.bytes *= axis ? (l.box[axis] + l.steps[axis] - 1) / l.steps[axis] : 1;
        extent = axis ? extent * l.sizes[axis] : (l.sizes[0] * size + 15) / 16 * 16 + 16 * below(2);
        l.strides[axis] = extent;
    }
    char name[200];
    snprintf(
        name, sizeof name,
        "copy %d, action %d, type %d, swizzle %d, fill %d, box %u x %u of %llu x %llu, rank %d",
        number, r.what, l.type, l.swizzle, l.fill, l.box[0], l.box[1],
        (unsigned long long)l.sizes[0], (unsigned long long)l.sizes[1], r.rank);
    run(name, l, r, extent);
}

static const layout usual = {7, 2, 0, 0, {64, 64, 1}, {256, 16384}, {16, 8, 1}, {1, 1, 1}};

#define TRY_MAP(change, offset)                                                      \
    do {                                                                             \
        layout l = usual;                                                            \
        CUtensorMap map;                                                             \
        change;                                                                      \
        printf("map with %s at %d: %d\n", #change, offset, encode(&map, l, offset)); \
    } while (0)

static void try_maps()
{
    TRY_MAP(l.rank = 2, 16);
    TRY_MAP(l.rank = 2, 8);
    TRY_MAP(l.rank = 0, 0);
    TRY_MAP(l.sizes[1] = 0, 0);
    TRY_MAP(l.sizes[1] = 1ULL << 32, 0);
    TRY_MAP(l.sizes[1] = (1ULL << 32) + 1, 0);
    TRY_MAP(l.strides[0] = 64, 0);
    TRY_MAP(l.strides[0] = 0, 0);
    TRY_MAP(l.strides[0] = 264, 0);
    TRY_MAP(l.strides[0] = 1ULL << 40, 0);
    TRY_MAP(l.box[0] = 6, 0);
    TRY_MAP(l.box[0] = 128, 0);
    TRY_MAP(l.box[1] = 257, 0);
    TRY_MAP(l.box[1] = 0, 0);
    TRY_MAP((l.box[0] = 256, l.box[1] = 228), 0);
    TRY_MAP((l.box[0] = 256, l.box[1] = 229), 0);
    TRY_MAP(l.steps[0] = 2, 0);
    TRY_MAP(l.steps[1] = 0, 0);
    TRY_MAP(l.steps[1] = 9, 0);
    TRY_MAP(l.swizzle = 1, 0);
    TRY_MAP(l.swizzle = 3, 0);
    TRY_MAP(l.swizzle = 4, 0);
    TRY_MAP((l.fill = 1, l.type = 3), 0);
    TRY_MAP(l.type = 13, 0);
}

static void make_mistake(int number)
{
    static const request mistakes[] = {{LOAD, 2, {1, 0}, 0, 512},  {STORE, 2, {1, 0}},
                                       {STORE, 2, {0, -1}},        {STORE, 2, {-4, 0}},
                                       {LOAD, 2, {0, 0}, 64, 512}, {LOAD, 3, {0, 0}, 0, 512}};
    run("no fault", usual, mistakes[number], 16384);
}

int main(int argc, char **argv)
{
    CHECK(cudaMalloc(&tensor, TENSOR_BYTES));
    CHECK(cudaMalloc(&contents, SHARED_BYTES));
    if (argc > 1) {
        make_mistake(atoi(argv[1]));
    } else {
        try_maps();
        for (int number = 0; number < CASES; number++)
            try_case(number);
    }
    CHECK(cudaFree(tensor));
    CHECK(cudaFree(contents));
}
