#include "products.h"

#include "operands.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { D, A, B, C, MATRICES, MATRIX_SLOTS = 8, MOST_ELEMENTS = 16 * 256, WARPS_CHECKED = 4 };

struct matrix {
    char type[8];
    unsigned bits, rows, columns;
    bool by_columns;
    unsigned first_slot, slots;
};

struct product {
    const struct form *form;
    struct matrix matrices[MATRICES];
    bool is_wmma, is_strided, is_four_products;
};

static void read_words(struct product *product)
{
    struct matrix *const matrices = product->matrices;
    unsigned m = 0, n = 0, k = 0, types = 0, layouts = 0;
    for (const char *word = product->form->name; *word != ':'; word += strcspn(word, ".:")) {
        word++;
        char letters[3], digit;
        if (sscanf(word, "%2[befstu]%c", letters, &digit) == 2 && digit >= '1' && digit <= '8')
            sscanf(word, "%7[^.:]", matrices[types++].type);
        else if (strncmp(word, "row", 3) == 0 || strncmp(word, "col", 3) == 0)
            matrices[A + layouts++].by_columns = *word == 'c';
        else
            sscanf(word, "m%un%uk%u", &m, &n, &k);
    }
    if (types == 2) {
        memcpy(matrices[C].type, matrices[A].type, sizeof matrices->type);
        snprintf(matrices[A].type, sizeof matrices->type, "f16");
        snprintf(matrices[B].type, sizeof matrices->type, "f16");
    }
    for (unsigned i = 0; i < MATRICES; i++) {
        matrices[i].rows = i == B ? k : m;
        matrices[i].columns = i == A ? k : n;
        matrices[i].bits = (unsigned)atoi(matrices[i].type + strcspn(matrices[i].type, "123468"));
        if (matrices[i].type[0] == 'e') /* e4m3 and e5m2 */
            matrices[i].bits = 8;
    }
}

static struct product product_of(const struct form *form)
{
    struct product product = {form, .is_wmma = form->name[0] == 'w',
                              .is_strided = strstr(form->name, "strided")};
    read_words(&product);
    product.is_four_products = product.matrices[A].columns == 4 && product.matrices[A].bits == 16;
    product.matrices[C].by_columns = strstr(form->ptx, "load.c.sync.aligned.col");
    product.matrices[D].by_columns = strstr(form->ptx, "store.d.sync.aligned.col");
    unsigned slot = 0;
    for (struct matrix *matrix = product.matrices; matrix < &product.matrices[MATRICES]; matrix++) {
        const unsigned bits = matrix->rows * matrix->columns * matrix->bits / LANES;
        matrix->first_slot = slot;
        matrix->slots = product.is_wmma ? MATRIX_SLOTS
                                        : bits * (product.is_four_products ? 4 : 1) /
                                              (matrix->bits == 64 ? 64 : 32);
        slot += matrix->slots;
    }
    return product;
}

static double element_of(const struct product *product, const struct matrix *matrix, uint64_t bits)
{
    const struct kind *const kind = kind_of(product->form, matrix->first_slot);
    if (kind->fraction_bits)
        return value_of(matrix->type[0] == 't' ? bits & ~UINT64_C(0x1FFF) : bits, kind);
    const uint64_t range = UINT64_C(1) << matrix->bits, low = bits % range;
    return (double)low - (matrix->type[0] == 's' && low >= range / 2 ? (double)range : 0);
}

struct position {
    unsigned row, column;
};

static struct position position_in_four(const struct matrix *matrix, unsigned which, unsigned lane,
                                        unsigned i)
{
    const unsigned high = lane < 16 ? 0 : 4;
    if (which == A)
        return matrix->by_columns ? (struct position){i + high, lane % 4}
                                  : (struct position){lane % 4 + high, i};
    if (which == B)
        return matrix->by_columns ? (struct position){i, lane % 4 + high}
                                  : (struct position){lane % 4, i + high};
    if (matrix->bits == 16)
        return (struct position){lane % 4 + high, i};
    return (struct position){(lane & 1) + (i & 2) + high, (i & 4) + (lane & 2) + (i & 1)};
}

/* Of a lane's element i. */
static struct position position_of(const struct matrix *matrix, unsigned which, unsigned lane,
                                   unsigned i)
{
    const unsigned group = lane / 4, thread = lane % 4,
                   per = matrix->bits >= 32 ? 1 : 32 / matrix->bits;
    if (which == A)
        return (struct position){group + i / per % 2 * 8,
                                 thread * per + i % per + i / (2 * per) * 4 * per};
    if (which == B)
        return (struct position){thread * per + i % per + i / per * 4 * per, group};
    return (struct position){group + i / 2 * 8, thread * 2 + i % 2};
}

static void read_from_memory(struct batch batch, const struct product *product, unsigned which,
                             size_t warp, double *elements)
{
    const struct matrix *const matrix = &product->matrices[which];
    const uint64_t *const cells = cell_of(batch, product->form, matrix->first_slot, warp * LANES);
    const unsigned stride = (matrix->by_columns ? matrix->rows : matrix->columns)
                            << product->is_strided;
    for (unsigned i = 0; i < matrix->rows * matrix->columns; i++) {
        const unsigned row = i / matrix->columns, column = i % matrix->columns;
        const unsigned bit =
            (matrix->by_columns ? column * stride + row : row * stride + column) * matrix->bits;
        elements[i] = element_of(product, matrix, cells[bit / 64] >> bit % 64);
    }
}

/* Of four products, each warp has one checked. */
static void read_from_registers(struct batch batch, const struct product *product, unsigned which,
                                size_t warp, double *elements)
{
    const struct matrix *const matrix = &product->matrices[which];
    const unsigned per = matrix->bits >= 32 ? 1 : 32 / matrix->bits;
    for (unsigned lane = 0; lane < LANES; lane++) {
        if (product->is_four_products && lane / 4 % 4 != warp % 4)
            continue;
        for (unsigned i = 0; i < matrix->slots * per; i++) {
            const struct position at = (product->is_four_products ? position_in_four : position_of)(
                matrix, which, lane, i);
            const uint64_t cell =
                *cell_of(batch, product->form, matrix->first_slot + i / per, warp * LANES + lane);
            elements[at.row * matrix->columns + at.column] =
                element_of(product, matrix, cell >> i % per * matrix->bits);
        }
    }
}

static double as_result(const struct product *product, long double sum)
{
    if (product->matrices[D].type[0] != 's')
        return (double)sum;
    if (strstr(product->form->name, "satfinite"))
        return fmax(INT32_MIN, fmin((double)sum, INT32_MAX));
    return (int32_t)(int64_t)sum;
}

bool product_is_right(struct batch batch, const struct form *form)
{
    const struct product product = product_of(form);
    const unsigned m = product.matrices[D].rows, n = product.matrices[D].columns,
                   k = product.matrices[A].columns;
    const double allowed = form->allowed_error ? form->allowed_error(0, 0, 0) / 2 : 0;
    const bool is_xor = strstr(form->name, "xor");
    static double elements[MATRICES][MOST_ELEMENTS];
    for (size_t warp = 0; warp < WARPS_CHECKED; warp++) {
        for (unsigned which = 0; which < MATRICES; which++)
            (product.is_wmma ? read_from_memory : read_from_registers)(batch, &product, which, warp,
                                                                       elements[which]);
        for (unsigned at = 0; at < m * n; at++) {
            long double sum = (long double)elements[C][at];
            for (unsigned i = 0; i < k; i++) {
                const double x = elements[A][at / n * k + i], y = elements[B][i * n + at % n];
                sum += is_xor ? x != y : (long double)x * (long double)y;
            }
            if (!(fabs(elements[D][at] - as_result(&product, sum)) <= allowed)) {
                printf("%s warp %zu, row %u, column %u: %.17g, not %.17g\n", form->name, warp,
                       at / n, at % n, elements[D][at], as_result(&product, sum));
                return false;
            }
        }
    }
    return true;
}
