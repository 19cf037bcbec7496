#include "platform/radical.h"

#include "base/text.h"

#include <limits.h>
#include <stdlib.h>

static const char *add_range(struct radical *radical, const char *text, int max_count)
{
    text_list ends = text_split(text, "-");
    int64_t first = 0;
    int64_t last = 0;
    bool valid = ends.count <= 2 && text_to_integer(ends.items[0], 0, INT_MAX, &first) &&
                 text_to_integer(vector_last(&ends), 0, INT_MAX, &last);
    text_list_free(&ends);
    if (!valid)
        return "it must be a list of numbers and ranges, such as 0-3,8,10-11";
    if (last < first)
        return "a range runs backwards";
    if (last - first >= max_count - radical->count)
        return "it takes the platform past the limit of 16,777,216 hosts";
    struct radical_range range = {(int)first, (int)(last - first + 1), radical->count};
    vector_push(&radical->ranges, range);
    vector_push(&radical->ascending, range);
    radical->count += range.count;
    return NULL;
}

static int by_first_number(const void *a, const void *b)
{
    return compare_int64(((const struct radical_range *)a)->first,
                         ((const struct radical_range *)b)->first);
}

const char *radical_parse(struct radical *radical, const char *text, int max_count)
{
    *radical = (struct radical){0};
    const char *problem = NULL;
    text_list pieces = text_split(text, ",");
    for (size_t i = 0; !problem && i < pieces.count; i++)
        problem = add_range(radical, pieces.items[i], max_count);
    text_list_free(&pieces);
    if (problem || radical->ascending.count < 2)
        return problem;

    struct radical_range *sorted = radical->ascending.items;
    qsort(sorted, radical->ascending.count, sizeof *sorted, by_first_number);
    for (size_t i = 1; i < radical->ascending.count; i++)
        if (sorted[i].first - sorted[i - 1].first < sorted[i - 1].count)
            return "it lists a number twice";
    return NULL;
}

void radical_free(struct radical *radical)
{
    vector_free(&radical->ranges);
    vector_free(&radical->ascending);
}

int radical_number(const struct radical *radical, int index)
{
    const struct radical_range *range =
        LAST_NOT_ABOVE(radical->ranges.items, radical->ranges.count, first_index, index);
    return range->first + (index - range->first_index);
}

int radical_index(const struct radical *radical, int64_t number)
{
    const struct radical_range *range =
        LAST_NOT_ABOVE(radical->ascending.items, radical->ascending.count, first, number);
    int64_t offset = number - range->first;
    return offset >= 0 && offset < range->count ? range->first_index + (int)offset : -1;
}
