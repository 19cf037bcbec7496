#include "smpi/io/hints.h"

#include "base/option_value.h"
#include "base/text.h"

#include <limits.h>

enum { IS_CHOICE = -1, SMALLEST_BUFFER = 512 };

static const char *const choices[] = {"automatic", "enable", "disable"};

static const struct known_hint {
    const char *key;
    size_t field;
    int lowest; /* of a number, or IS_CHOICE */
} known_hints[] = {
    {"cb_nodes", offsetof(struct file_hints, aggregators), 1},
    {"cb_buffer_size", offsetof(struct file_hints, collective_buffer), SMALLEST_BUFFER},
    {"ind_rd_buffer_size", offsetof(struct file_hints, sieve_buffer[READING]), SMALLEST_BUFFER},
    {"ind_wr_buffer_size", offsetof(struct file_hints, sieve_buffer[WRITING]), SMALLEST_BUFFER},
    {"romio_cb_read", offsetof(struct file_hints, two_phases[READING]), IS_CHOICE},
    {"romio_cb_write", offsetof(struct file_hints, two_phases[WRITING]), IS_CHOICE},
    {"romio_ds_read", offsetof(struct file_hints, sieving[READING]), IS_CHOICE},
    {"romio_ds_write", offsetof(struct file_hints, sieving[WRITING]), IS_CHOICE},
};

struct file_hints file_hints_default(int hosts)
{
    return (struct file_hints){hosts, 16 << 20, {[READING] = 4 << 20, [WRITING] = 512 << 10}};
}

static void read_hint(const struct known_hint *hint, const char *text, int *field)
{
    int64_t number = 0;
    if (hint->lowest != IS_CHOICE && text_to_integer(text, hint->lowest, INT_MAX, &number))
        *field = (int)number;
    for (int i = 0; hint->lowest == IS_CHOICE && i < (int)LENGTH(choices); i++)
        if (value_find_word(choices[i], text) == 0)
            *field = i;
}

void file_hints_update(struct file_hints *hints, const struct info *info, int hosts)
{
    if (info_get(info, "collective_buffering")) /* the standard's own name */
        hints->two_phases[READING] = hints->two_phases[WRITING] =
            info_is_true(info, "collective_buffering") ? HINT_AUTOMATIC : HINT_DISABLE;
    for (size_t i = 0; i < LENGTH(known_hints); i++) {
        const char *text = info_get(info, known_hints[i].key);
        if (text)
            read_hint(&known_hints[i], text, (int *)((char *)hints + known_hints[i].field));
    }
    hints->aggregators = (int)min_int64(hints->aggregators, hosts);
}

struct info *file_hints_as_info(const struct file_hints *hints)
{
    struct info *info = info_copy(NULL);
    for (size_t i = 0; i < LENGTH(known_hints); i++) {
        const struct known_hint *hint = &known_hints[i];
        int value = *(const int *)((const char *)hints + hint->field);
        char *text =
            hint->lowest == IS_CHOICE ? text_copy(choices[value]) : text_format("%d", value);
        info_set(info, hint->key, text);
        memory_free(text);
    }
    return info;
}
