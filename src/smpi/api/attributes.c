#include "smpi/api/attributes.h"

#include "base/list.h"
#include "smpi/api/predefined_attributes.h"

struct keyval {
    int handle;
    enum handle_kind kind;
    enum attribute_style style;
    any_function *copy, *delete;
    intptr_t extra_state;
    int references; /* its attributes, and the program until it frees the key */
    bool is_freed;
    copy_proxy *copy_proxy;
    delete_proxy *delete_proxy;
};

/* A member of its object's ring, oldest first. */
struct attribute {
    struct list_node node;
    struct keyval *keyval;
    enum attribute_style style;
    intptr_t value;
};

typedef void fortran_copy(int *object, int *key, intptr_t *extra_state, intptr_t *in, intptr_t *out,
                          int *flag, int *error);
typedef void fortran_delete(int *object, int *key, intptr_t *value, intptr_t *extra_state,
                            int *error);

int MPIR_Dup_fn(int object, int keyval, void *extra_state, void *in, void *out, int *flag)
{
    (void)object, (void)keyval, (void)extra_state;
    memcpy(out, &in, sizeof in);
    *flag = true;
    return MPI_SUCCESS;
}

int keyval_create(struct call *call, enum handle_kind kind, enum attribute_style style,
                  any_function *copy, any_function *delete, intptr_t extra_state)
{
    struct keyval *keyval = memory_allocate(sizeof *keyval);
    *keyval = (struct keyval){call_new_handle(call, HANDLE_KEYVAL, keyval),
                              kind,
                              style,
                              copy,
                              delete,
                              extra_state,
                              .references = 1};
    return keyval->handle;
}

void keyval_set_proxies(struct keyval *keyval, copy_proxy *copy, delete_proxy *delete)
{
    keyval->copy_proxy = copy;
    keyval->delete_proxy = delete;
}

static void keyval_unref(const struct call *call, struct keyval *keyval)
{
    if (--keyval->references > 0)
        return;
    handle_drop(call, keyval->handle, MPI_KEYVAL_INVALID);
    memory_free(keyval);
}

/* Null after a failure. */
static struct keyval *find_keyval(struct call *call, enum handle_kind kind, int key)
{
    struct keyval *keyval = call_object(call, HANDLE_KEYVAL, key);
    if (keyval && keyval->kind == kind)
        return keyval;
    /* As in MPICH, MPI_COMM_WORLD's handler stands in for one that a window has not been given. */
    if (kind == HANDLE_WIN && call->endpoint && !call->endpoint->errhandler)
        call->endpoint = NULL;
    const char *name = kind == HANDLE_COMM  ? "comm_keyval"
                       : kind == HANDLE_WIN ? "win_keyval"
                                            : "type_keyval";
    if (keyval)
        call_fail(call, MPI_ERR_KEYVAL, "%s was made for another kind of object", name);
    else if (key >> HANDLE_INDEX_BITS == MPI_TAG_UB >> HANDLE_INDEX_BITS)
        call_fail(call, MPI_ERR_KEYVAL, "%s is predefined, and cannot be used so", name);
    else
        fail_on_handle(call, name, key, MPI_ERR_KEYVAL);
    return NULL;
}

/* A key may be freed again while attributes keep it alive: delete callbacks often do. */
int call_free_keyval(struct call *call, enum handle_kind kind, int *key)
{
    struct keyval *keyval = find_keyval(call, kind, *key);
    if (!keyval)
        return call->error;
    if (!keyval->is_freed) {
        keyval->is_freed = true;
        keyval_unref(call, keyval);
    }
    *key = MPI_KEYVAL_INVALID;
    return MPI_SUCCESS;
}

static uint64_t filing_key(const struct call *call, int object)
{
    return (uint64_t)call->rank->process.index << 32 | (uint32_t)object;
}

static struct list_node *ring_of(const struct call *call, int object)
{
    return map_get(&job_of(call->rank)->attributes, filing_key(call, object));
}

static void file_ring(const struct call *call, int object, struct list_node *ring)
{
    map_set(&job_of(call->rank)->attributes, filing_key(call, object), ring);
}

static struct attribute *attribute_at(struct list_node *node)
{
    return CONTAINER_OF(node, struct attribute, node);
}

static struct attribute *find_attribute(const struct call *call, int object,
                                        const struct keyval *keyval)
{
    struct list_node *ring = ring_of(call, object);
    for (struct list_node *node = ring; node; node = list_next(ring, node))
        if (attribute_at(node)->keyval == keyval)
            return attribute_at(node);
    return NULL;
}

static void add_attribute(const struct call *call, int object, struct attribute contents)
{
    struct attribute *attribute = memory_duplicate(&contents, sizeof contents);
    attribute->keyval->references++;
    struct list_node *ring = ring_of(call, object);
    list_append(&ring, &attribute->node);
    file_ring(call, object, ring);
}

static void remove_attribute(const struct call *call, int object, struct attribute *attribute)
{
    struct list_node *ring = ring_of(call, object);
    list_remove(&ring, &attribute->node);
    file_ring(call, object, ring);
    keyval_unref(call, attribute->keyval);
    memory_free(attribute);
}

/* C sees the address of an integer that Fortran or MPI has set. The low half comes first, so that
 * address serves for an int too. */
static intptr_t value_as(enum attribute_style reader, enum attribute_style writer,
                         const void *stored)
{
    if (reader == ATTRIBUTE_POINTER && writer != ATTRIBUTE_POINTER)
        return (intptr_t)stored;
    return writer == ATTRIBUTE_INTEGER ? *(const int *)stored : *(const intptr_t *)stored;
}

static bool check_callback(struct call *call, const char *which, int error)
{
    if (error != MPI_SUCCESS)
        call_fail(call, error, "an attribute's %s callback returned %d", which, error);
    return error == MPI_SUCCESS;
}

/* The callback may set and delete attributes, this one included, and free the key. */
static bool delete_attribute(struct call *call, int object, struct attribute *attribute)
{
    struct keyval *keyval = attribute->keyval;
    struct keyval copy = *keyval;
    intptr_t value = value_as(keyval->style, attribute->style, &attribute->value);
    int error = MPI_SUCCESS;
    keyval->references++;
    if (copy.delete &&copy.delete_proxy)
        error = copy.delete_proxy(copy.delete, object, copy.handle, 0, value, copy.extra_state);
    else if (copy.delete &&copy.style == ATTRIBUTE_POINTER)
        error = ((MPI_Delete_function *)copy.delete)(object, copy.handle, (void *)value,
                                                     (void *)copy.extra_state);
    else if (copy.delete)
        ((fortran_delete *)copy.delete)(&(int){object}, &copy.handle, &value, &copy.extra_state,
                                        &error);
    if (error == MPI_SUCCESS && (attribute = find_attribute(call, object, keyval)))
        remove_attribute(call, object, attribute);
    keyval_unref(call, keyval); // NOLINT(clang-analyzer-unix.Malloc): we hold a reference
    return check_callback(call, "delete", error);
}

int call_set_attribute(struct call *call, int object, int key, enum attribute_style style,
                       intptr_t value)
{
    struct keyval *keyval = find_keyval(call, handle_kind_of(object), key);
    if (!keyval)
        return call->error;
    keyval->references++;
    struct attribute *old = find_attribute(call, object, keyval);
    if (!old || delete_attribute(call, object, old))
        add_attribute(call, object, (struct attribute){.keyval = keyval, style, value});
    keyval_unref(call, keyval); // NOLINT(clang-analyzer-unix.Malloc): we hold a reference
    return call->error;
}

int call_get_attribute(struct call *call, int object, int key, enum attribute_style style,
                       void *value, int64_t *found)
{
    enum attribute_style writer = ATTRIBUTE_INTEGER;
    const void *stored = predefined_attribute(call, object, key, &writer);
    if (!stored) {
        const struct keyval *keyval = find_keyval(call, handle_kind_of(object), key);
        const struct attribute *attribute = keyval ? find_attribute(call, object, keyval) : NULL;
        if (!attribute)
            return call->error;
        stored = &attribute->value;
        writer = attribute->style;
    }
    intptr_t result = value_as(style, writer, stored);
    memcpy(value, &result, style == ATTRIBUTE_INTEGER ? sizeof(int) : sizeof result);
    *found = true;
    return MPI_SUCCESS;
}

int call_delete_attribute(struct call *call, int object, int key)
{
    const struct keyval *keyval = find_keyval(call, handle_kind_of(object), key);
    struct attribute *attribute = keyval ? find_attribute(call, object, keyval) : NULL;
    if (attribute)
        delete_attribute(call, object, attribute);
    return call->error;
}

static void copy_attribute(struct call *call, int original, int duplicate,
                           const struct attribute *attribute)
{
    struct keyval *keyval = attribute->keyval;
    struct keyval copy = *keyval;
    intptr_t in = value_as(copy.style, attribute->style, &attribute->value);
    struct attribute made = {.keyval = keyval, copy.style};
    int is_copied = false;
    int error = MPI_SUCCESS;
    if (copy.copy == (any_function *)MPIR_Dup_fn) {
        made = *attribute;
        is_copied = true;
    } else if (copy.copy && copy.copy_proxy) {
        error = copy.copy_proxy(copy.copy, original, copy.handle, copy.extra_state, 0, in,
                                &made.value, &is_copied);
    } else if (copy.copy && copy.style == ATTRIBUTE_POINTER) {
        error = ((MPI_Copy_function *)copy.copy)(original, copy.handle, (void *)copy.extra_state,
                                                 (void *)in, &made.value, &is_copied);
    } else if (copy.copy) {
        ((fortran_copy *)copy.copy)(&original, &copy.handle, &copy.extra_state, &in, &made.value,
                                    &is_copied, &error);
    }
    if (check_callback(call, "copy", error) && is_copied)
        add_attribute(call, duplicate, made);
}

/* The callbacks may change the original's ring, so it is walked by a list of its keys. */
void inherit_attributes(struct call *call, int original, int *duplicate, int (*free)(int *))
{
    VECTOR(struct keyval *) keyvals = {0};
    struct list_node *ring = ring_of(call, original);
    for (struct list_node *node = ring; node; node = list_next(ring, node)) {
        vector_push(&keyvals, attribute_at(node)->keyval);
        vector_last(&keyvals)->references++;
    }
    vector_each (keyval, &keyvals) {
        const struct attribute *attribute = find_attribute(call, original, *keyval);
        if (attribute && !call->error)
            copy_attribute(call, original, *duplicate, attribute);
        keyval_unref(call, *keyval);
    }
    vector_free(&keyvals);
    if (call->error)
        free(duplicate);
}

bool delete_attributes(struct call *call, int object)
{
    for (struct list_node *ring; (ring = ring_of(call, object));) {
        if (!delete_attribute(call, object, attribute_at(ring->previous)))
            return false;
        if (!handle_is_predefined(object) && !call_object(call, handle_kind_of(object), object)) {
            call->endpoint = NULL;
            call_fail(call, MPI_ERR_OTHER, "an attribute's delete callback has freed its object");
            return false;
        }
    }
    return true;
}
