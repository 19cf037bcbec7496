#include "smpi/core/datatype.h"

struct datatype *datatype_begin(void)
{
    struct datatype *type = memory_zeroed(1, sizeof *type);
    type->alignment = 1;
    type->references = 1;
    return type;
}

static bool is_one_block(const struct datatype *type)
{
    const struct piece *pieces = type->pieces.items;
    return type->is_dense || (type->pieces.count == 1 && !pieces->type && pieces->count == 1);
}

static void add_piece(struct datatype *type, struct piece piece)
{
    if (!piece.type && piece.stride == piece.bytes) {
        piece.bytes *= piece.count;
        piece.count = 1;
    }
    struct piece *last = type->pieces.count ? &vector_last(&type->pieces) : NULL;
    if (last && !last->type && !piece.type && piece.count == 1) {
        if (last->count == 1 && last->offset + last->bytes == piece.offset) {
            last->bytes += piece.bytes;
            return;
        }
        /* Indexed types often list what a loop could say. */
        if (last->count == 1 && last->bytes == piece.bytes)
            last->stride = piece.offset - last->offset;
        if (last->bytes == piece.bytes &&
            last->offset + last->count * last->stride == piece.offset) {
            last->count++;
            return;
        }
    }
    piece.packed_before = type->size;
    if (piece.type)
        datatype_ref(piece.type);
    vector_push(&type->pieces, piece);
}

static void add_loop(struct datatype *type, const struct datatype *element, int64_t offset,
                     int64_t count, int64_t stride)
{
    const struct piece *only = element->pieces.count == 1 ? element->pieces.items : NULL;
    struct piece loop = {offset, count, stride, element->size, .type = element};
    if (is_one_block(element))
        loop = (struct piece){offset + element->true_lb, count, stride, .bytes = element->size};
    else if (only && (count == 1 || only->count * only->stride == stride))
        loop = (struct piece){offset + only->offset, count * only->count, only->stride, only->bytes,
                              .type = only->type};
    add_piece(type, loop);
}

// NOLINTNEXTLINE(misc-no-recursion): one level
static void add_pieces(struct datatype *type, const struct datatype *element, int64_t length,
                       int64_t offset, int64_t count, int64_t stride)
{
    if (element->is_dense) {
        add_piece(type, (struct piece){offset + element->true_lb, count, stride,
                                       .bytes = length * element->size});
    } else if (count == 1) {
        add_loop(type, element, offset, length, element->extent);
    } else if (length == 1) {
        add_loop(type, element, offset, count, stride);
    } else {
        struct datatype *block = datatype_begin();
        datatype_add(block, element, length, 0, 1, 0);
        datatype_finish(block, false);
        add_loop(type, block, offset, count, stride);
        datatype_unref(block);
    }
}

/* Explicit bounds are sticky: once there is one, only other explicit ones can move it. */
static void widen(int64_t *bound, bool *is_explicit, bool has_bound, int64_t candidate,
                  bool candidate_is_explicit, int direction)
{
    if (*is_explicit && !candidate_is_explicit)
        return;
    if (*is_explicit != candidate_is_explicit || !(has_bound || *is_explicit) ||
        compare_int64(candidate, *bound) == direction)
        *bound = candidate;
    *is_explicit = candidate_is_explicit;
}

/* Elements start from byte `lowest` to byte `highest`. */
static void add_bounds(struct datatype *type, const struct datatype *element, int64_t lowest,
                       int64_t highest)
{
    bool has_data = type->size > 0;
    int64_t ub = type->lb + type->extent;
    if (element->size > 0 || element->has_explicit_lb)
        widen(&type->lb, &type->has_explicit_lb, has_data, lowest + element->lb,
              element->has_explicit_lb, -1);
    if (element->size > 0 || element->has_explicit_ub)
        widen(&ub, &type->has_explicit_ub, has_data, highest + element->lb + element->extent,
              element->has_explicit_ub, 1);
    type->extent = ub - type->lb;
    if (element->size > 0) {
        type->true_lb = min_int64(lowest + element->true_lb, has_data ? type->true_lb : INT64_MAX);
        type->true_ub = max_int64(highest + element->true_ub, has_data ? type->true_ub : INT64_MIN);
    }
}

static void add_ingredient(struct datatype *type, const struct datatype *element, int64_t count)
{
    type->basic = type->size == 0 || type->basic == element->basic ? element->basic : NULL;
    type->elements += count * element->elements;
    type->external_size += count * element->external_size;
    if (element->alignment > type->alignment)
        type->alignment = element->alignment;
    if (type->ingredients.count > 0 && vector_last(&type->ingredients).type == element) {
        vector_last(&type->ingredients).count += count;
        return;
    }
    datatype_ref(element);
    vector_push(&type->ingredients, (struct ingredient){element, count});
}

static double magnitude(int64_t value)
{
    return value < 0 ? -(double)value : (double)value;
}

// NOLINTNEXTLINE(misc-no-recursion): one level
bool datatype_add(struct datatype *type, const struct datatype *element, int64_t length,
                  int64_t offset, int64_t count, int64_t stride)
{
    if (length == 0 || count == 0)
        return true;
    double reach = magnitude(offset) + (double)count * magnitude(stride) + magnitude(element->lb) +
                   (double)length * magnitude(element->extent) + magnitude(element->true_lb) +
                   magnitude(element->true_ub);
    double size = (double)type->size + (double)count * (double)length * (double)element->size;
    if (max_double(reach, size) > 0x1p61)
        return false;

    int64_t last_block = (count - 1) * stride;
    int64_t last_element = (length - 1) * element->extent;
    add_bounds(type, element, offset + min_int64(last_block, 0) + min_int64(last_element, 0),
               offset + max_int64(last_block, 0) + max_int64(last_element, 0));
    if (element->size > 0) {
        add_pieces(type, element, length, offset, count, stride);
        add_ingredient(type, element, count * length);
        type->size += count * length * element->size;
    }
    return true;
}

static void update_density(struct datatype *type)
{
    type->is_dense = false;
    type->is_dense = type->size == 0 || (is_one_block(type) && type->extent == type->size);
}

static void list_cells(struct datatype *type)
{
    enum { FEWEST_PIECES = 8, MOST_CELLS_PER_PIECE = 6 };
    if (type->pieces.count < FEWEST_PIECES)
        return;
    int64_t cell = INT64_MAX;
    vector_each (piece, &type->pieces)
        cell = min_int64(cell, piece->bytes);
    vector_each (piece, &type->pieces)
        if (piece->type || piece->bytes % cell != 0)
            return;
    if (type->size / cell > MOST_CELLS_PER_PIECE * (int64_t)type->pieces.count)
        return;
    type->cell_bytes = cell;
    int64_t *next = type->cell_offsets =
        memory_allocate((size_t)(type->size / cell) * sizeof *next);
    vector_each (piece, &type->pieces)
        for (int64_t turn = 0; turn < piece->count; turn++)
            for (int64_t at = 0; at < piece->bytes; at += cell)
                *next++ = piece->offset + turn * piece->stride + at;
}

void datatype_finish(struct datatype *type, bool pad)
{
    if (pad && !type->has_explicit_lb && !type->has_explicit_ub && type->extent > 0)
        type->extent = (int64_t)round_up((size_t)type->extent, (size_t)type->alignment);
    update_density(type);
    list_cells(type);
}

void datatype_resize(struct datatype *type, int64_t lb, int64_t extent)
{
    type->lb = lb;
    type->extent = extent;
    type->has_explicit_lb = type->has_explicit_ub = true;
    update_density(type);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
void datatype_destroy(struct datatype *type)
{
    vector_each (piece, &type->pieces)
        if (piece->type)
            datatype_unref(piece->type);
    vector_each (ingredient, &type->ingredients)
        datatype_unref(ingredient->type);
    for (int64_t i = 0; type->recipe && i < type->recipe->type_count; i++)
        datatype_unref(type->recipe->types[i]);
    memory_free(type->recipe);
    memory_free(type->cell_offsets);
    memory_free((char *)type->name);
    vector_free(&type->pieces);
    vector_free(&type->ingredients);
    memory_free(type);
}

struct prefix {
    int64_t bytes, elements;
};

static int64_t measure_of(const struct datatype *type, bool in_bytes)
{
    return in_bytes ? type->size : type->elements;
}

/* The longest start of an endless array that has only whole basic elements, and at most `left`
 * bytes or elements. */
static struct prefix prefix_of(const struct datatype *type, int64_t left, bool in_bytes)
{
    struct prefix prefix = {0, 0};
    const struct ingredient *part = &(struct ingredient){type, INT64_MAX};
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the endless part is never used up
    while (part->type->size > 0) {
        int64_t taken = min_int64(left / measure_of(part->type, in_bytes), part->count);
        left -= taken * measure_of(part->type, in_bytes);
        prefix.bytes += taken * part->type->size;
        prefix.elements += taken * part->type->elements;
        if (left == 0 || (taken < part->count && part->type->ingredients.count == 0))
            break;
        part = taken < part->count ? part->type->ingredients.items : part + 1;
    }
    return prefix;
}

int64_t datatype_elements_in(const struct datatype *type, int64_t bytes)
{
    struct prefix prefix = prefix_of(type, bytes, true);
    return prefix.bytes == bytes ? prefix.elements : -1;
}

int64_t datatype_bytes_of(const struct datatype *type, int64_t elements)
{
    if (type->size > 0 &&
        elements / type->elements >
            (INT64_MAX - (elements % type->elements ? type->size : 0)) / type->size)
        return -1;
    return prefix_of(type, elements, false).bytes;
}

/* To the end of the plain block that holds the byte. */
static struct type_block plain_block_at(const struct datatype *type, int64_t skip)
{
    if (type->is_dense)
        return (struct type_block){type->true_lb + skip, INT64_MAX};
    int64_t offset = skip / type->size * type->extent;
    for (skip %= type->size;;) {
        const struct piece *piece = datatype_piece_at(type, skip);
        skip -= piece->packed_before;
        offset += piece->offset + skip / piece->bytes * piece->stride;
        skip %= piece->bytes;
        if (!piece->type)
            return (struct type_block){offset + skip, piece->bytes - skip};
        type = piece->type;
    }
}

struct type_block datatype_block_at(const struct datatype *type, int64_t skip, int64_t most)
{
    struct type_block block = plain_block_at(type, skip);
    while (block.bytes < most) {
        struct type_block next = plain_block_at(type, skip + block.bytes);
        if (next.offset != block.offset + block.bytes)
            break;
        block.bytes += next.bytes;
    }
    block.bytes = min_int64(block.bytes, most);
    return block;
}
