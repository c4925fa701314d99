#include "code.h"

#include "base/hash_table.h"
#include "sim/support/report.h"

#include <string.h>

enum { CONSTANT_BANK_BYTES = 256 << 20 };

bool program_stores_volatile;

static struct source_line **lines;
static size_t line_count;

char *constant_bank(void)
{
    static char *bank;
    return bank ? bank : (bank = map_zeros(CONSTANT_BANK_BYTES));
}

struct operand constant_operand(uint64_t bits, unsigned bytes)
{
    static struct hash_table known;
    static size_t used;
    const uint64_t key[] = {bytes == 8 ? bits : (uint32_t)bits, bytes == 8};
    void **const slot = table_slot(&known, key, sizeof key);
    if (!*slot) {
        const size_t room = (size_t)WARP_SIZE * (bytes == 8 ? 8 : 4);
        if (used + room > CONSTANT_BANK_BYTES)
            refuse_input(
                "the program's PTX has more different constants than the simulator holds.");
        *slot = constant_bank() + used;
        used += room;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            if (bytes == 8)
                ((uint64_t *)*slot)[lane] = bits;
            else
                ((uint32_t *)*slot)[lane] = (uint32_t)bits;
        }
    }
    return (struct operand){(uint32_t)((char *)*slot - constant_bank()), IN_CONSTANTS,
                            (uint8_t)bytes};
}

const struct source_line *source_line_at(struct ptx_line own, struct ptx_line user,
                                         const struct source_line *caller)
{
    static struct hash_table known;
    const void *const key[] = {device_site(own.path, own.number),
                               user.path ? device_site(user.path, user.number) : NULL, caller};
    const struct source_line *const found = table_find(&known, key, sizeof key);
    if (found)
        return found;
    const struct source_line *const users =
        key[1] && key[1] != key[0] ? source_line_at(user, user, caller) : NULL;
    struct source_line *const line = resize(NULL, 1, sizeof *line);
    *line = (struct source_line){key[0],
                                 own,
                                 key[1] == key[0] ? line : users,
                                 caller,
                                 (uint32_t)line_count,
                                 own.path &&
                                     (strstr(own.path, "/cub/") || strstr(own.path, "/thrust/"))};
    APPEND(lines, line_count, line);
    return *table_slot(&known, key, sizeof key) = line;
}

const struct source_line *source_line_numbered(uint32_t number)
{
    return number < line_count ? lines[number] : NULL;
}
