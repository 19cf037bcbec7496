#include "smpi/api/decoding.h"

#include "smpi/api/datatypes.h"

static bool is_large_form(const struct call *call)
{
    return strcmp(strrchr(call->name, '_'), "_c") == 0;
}

static enum number_class class_of(const struct call *call, const struct type_argument *argument)
{
    if (argument->width == sizeof(int))
        return NUMBERS_INTEGER;
    return is_large_form(call) ? NUMBERS_LARGE : NUMBERS_ADDRESS;
}

void call_record_recipe(struct call *call, const struct datatype *type, int combiner,
                        const struct type_argument *arguments, size_t count)
{
    const struct type_argument *end = arguments + count;
    int64_t words = 0;
    for (const struct type_argument *argument = arguments; argument < end; argument++)
        words += argument->count;
    struct recipe *recipe = memory_zeroed(1, sizeof *recipe + (size_t)words * sizeof(int64_t));
    recipe->combiner = combiner;
    int64_t *next = recipe->numbers;
    for (enum number_class each = 0; each < NUMBER_CLASSES; each++) {
        for (const struct type_argument *argument = arguments; argument < end; argument++) {
            if (argument->width && class_of(call, argument) == each) {
                next = mempcpy(next, argument->numbers, (size_t)argument->count * sizeof *next);
                recipe->number_counts[each] += argument->count;
            }
        }
    }
    recipe->types = (const struct datatype **)next;
    for (const struct type_argument *argument = arguments; argument < end; argument++)
        for (int64_t i = 0; !argument->width && i < argument->count; i++)
            datatype_ref(recipe->types[recipe->type_count++] = argument->types[i]);
    ((struct datatype *)type)->recipe = recipe;
}

static bool check_decodable(struct call *call, const struct recipe *recipe)
{
    if (recipe->number_counts[NUMBERS_LARGE] > 0 && !is_large_form(call))
        call_fail(call, MPI_ERR_OTHER, "the datatype was made with large counts: call %s_c",
                  call->name);
    return call->error == MPI_SUCCESS;
}

int call_get_envelope(struct call *call, const struct datatype *type, struct type_envelope envelope,
                      int64_t *combiner)
{
    static const struct recipe named = {MPI_COMBINER_NAMED};
    const struct recipe *recipe = type->recipe ? type->recipe : &named;
    if (!check_decodable(call, recipe))
        return call->error;
    *envelope.integers = recipe->number_counts[NUMBERS_INTEGER];
    *envelope.addresses = recipe->number_counts[NUMBERS_ADDRESS];
    if (envelope.large)
        *envelope.large = recipe->number_counts[NUMBERS_LARGE];
    *envelope.types = recipe->type_count;
    *combiner = recipe->combiner;
    return MPI_SUCCESS;
}

static bool check_room(struct call *call, const char *name, const void *array, int64_t room,
                       int64_t needed)
{
    if (room >= needed)
        return needed == 0 || check_pointer(call, name, array);
    call_fail(call, MPI_ERR_ARG, "%s has room for %ld, and the datatype has %ld", name, room,
              needed);
    return false;
}

int call_get_contents(struct call *call, const struct datatype *type,
                      const struct type_contents *contents)
{
    static const char *const names[] = {"array_of_integers", "array_of_addresses",
                                        "array_of_large_counts"};
    void *arrays[] = {contents->integers, contents->addresses, contents->large};
    const struct recipe *recipe = type->recipe;
    if (!recipe)
        return call_fail(call, MPI_ERR_TYPE, "a named datatype has no contents");
    if (!check_decodable(call, recipe) || !check_room(call, "array_of_datatypes", contents->types,
                                                      contents->type_room, recipe->type_count))
        return call->error;
    for (int i = 0; i < NUMBER_CLASSES; i++)
        if (!check_room(call, names[i], arrays[i], contents->rooms[i], recipe->number_counts[i]))
            return call->error;

    const int64_t *next = recipe->numbers;
    for (int64_t i = 0; i < recipe->number_counts[NUMBERS_INTEGER]; i++)
        contents->integers[i] = (int)*next++;
    for (int64_t i = 0; i < recipe->number_counts[NUMBERS_ADDRESS]; i++)
        contents->addresses[i] = *next++;
    for (int64_t i = 0; i < recipe->number_counts[NUMBERS_LARGE]; i++)
        contents->large[i] = *next++;
    for (int64_t i = 0; i < recipe->type_count; i++) {
        datatype_ref(recipe->types[i]);
        contents->types[i] = datatype_handle(call, recipe->types[i]);
    }
    return MPI_SUCCESS;
}

/* Where the next number of each class is. */
struct reader {
    const int64_t *next[NUMBER_CLASSES];
    enum number_class counts, addresses; /* the classes that these arguments went to */
};

static struct reader reader_of(const struct recipe *recipe)
{
    const int64_t *addresses = recipe->numbers + recipe->number_counts[NUMBERS_INTEGER];
    bool is_large = recipe->number_counts[NUMBERS_LARGE] > 0;
    return (struct reader){
        {recipe->numbers, addresses, addresses + recipe->number_counts[NUMBERS_ADDRESS]},
        is_large ? NUMBERS_LARGE : NUMBERS_INTEGER,
        is_large ? NUMBERS_LARGE : NUMBERS_ADDRESS};
}

static const int64_t *take(struct reader *reader, enum number_class from, int64_t count)
{
    reader->next[from] += count;
    return reader->next[from] - count;
}

static struct type_layout read_layout(struct reader *reader, int combiner,
                                      const struct datatype **types, int64_t type_count)
{
    struct type_layout layout = {.count = 1, .length = 1, .type = type_count ? types[0] : NULL};
    layout.in_elements = combiner == MPI_COMBINER_VECTOR || combiner == MPI_COMBINER_INDEXED ||
                         combiner == MPI_COMBINER_INDEXED_BLOCK;
    enum number_class places = layout.in_elements ? reader->counts : reader->addresses;
    if (combiner == MPI_COMBINER_RESIZED) {
        layout.is_resized = true;
        layout.lb = *take(reader, places, 1);
        layout.extent = *take(reader, places, 1);
    } else if (combiner == MPI_COMBINER_CONTIGUOUS) {
        layout.length = *take(reader, reader->counts, 1);
    } else if (combiner != MPI_COMBINER_DUP) {
        layout.count = *take(reader, reader->counts, 1);
        layout.types = combiner == MPI_COMBINER_STRUCT ? types : NULL;
        if (layout.types || combiner == MPI_COMBINER_INDEXED || combiner == MPI_COMBINER_HINDEXED)
            layout.lengths = take(reader, reader->counts, layout.count);
        else
            layout.length = *take(reader, reader->counts, 1);
        if (combiner == MPI_COMBINER_VECTOR || combiner == MPI_COMBINER_HVECTOR)
            layout.stride = *take(reader, places, 1);
        else
            layout.starts = take(reader, places, layout.count);
    }
    return layout;
}

int call_remake_type(struct call *call, const struct datatype *type, const struct datatype **types,
                     const struct datatype **made)
{
    const struct recipe *recipe = type->recipe;
    struct reader reader = reader_of(recipe);
    int order = (int)recipe->numbers[max_int64(recipe->number_counts[NUMBERS_INTEGER] - 1, 0)];
    if (recipe->combiner == MPI_COMBINER_SUBARRAY) {
        int64_t n = *take(&reader, NUMBERS_INTEGER, 1);
        const int64_t *rows = take(&reader, reader.counts, 3 * n);
        return call_make_subarray(
            call, &(struct subarray){(int)n, order, rows, rows + n, rows + 2 * n, types[0]}, made);
    }
    if (recipe->combiner == MPI_COMBINER_DARRAY) {
        const int64_t *head = take(&reader, NUMBERS_INTEGER, 3);
        int64_t n = head[2];
        const int64_t *sizes = take(&reader, reader.counts, n);
        const int64_t *rows = take(&reader, NUMBERS_INTEGER, 3 * n);
        struct darray array = {(int)head[0], (int)head[1], (int)n,       order,   sizes,
                               rows,         rows + n,     rows + 2 * n, types[0]};
        return call_make_darray(call, &array, made);
    }
    struct type_layout layout = read_layout(&reader, recipe->combiner, types, recipe->type_count);
    return call_make_type(call, &layout, made);
}
