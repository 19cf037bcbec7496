#include "smpi/api/error_codes.h"

#include "base/text.h"
#include "smpi/api/checks.h"

#define CLASS(name, description) [name] = #name ": " description

static const char *const descriptions[] = {
    CLASS(MPI_SUCCESS, "no error"),
    CLASS(MPI_ERR_BUFFER, "invalid buffer"),
    CLASS(MPI_ERR_COUNT, "invalid count"),
    CLASS(MPI_ERR_TYPE, "invalid datatype"),
    CLASS(MPI_ERR_TAG, "invalid tag"),
    CLASS(MPI_ERR_COMM, "invalid communicator"),
    CLASS(MPI_ERR_RANK, "invalid rank"),
    CLASS(MPI_ERR_ROOT, "invalid root"),
    CLASS(MPI_ERR_GROUP, "invalid group"),
    CLASS(MPI_ERR_OP, "invalid operation"),
    CLASS(MPI_ERR_TOPOLOGY, "invalid topology"),
    CLASS(MPI_ERR_DIMS, "invalid dimensions"),
    CLASS(MPI_ERR_ARG, "invalid argument"),
    CLASS(MPI_ERR_UNKNOWN, "unknown error"),
    CLASS(MPI_ERR_TRUNCATE, "a message is longer than its buffer"),
    CLASS(MPI_ERR_OTHER, "an error of no other class"),
    CLASS(MPI_ERR_INTERN, "internal error"),
    CLASS(MPI_ERR_IN_STATUS, "the errors are in the statuses"),
    CLASS(MPI_ERR_PENDING, "the request is still pending"),
    CLASS(MPI_ERR_REQUEST, "invalid request"),
    CLASS(MPI_ERR_ACCESS, "permission denied"),
    CLASS(MPI_ERR_AMODE, "invalid file access mode"),
    CLASS(MPI_ERR_BAD_FILE, "invalid file name"),
    CLASS(MPI_ERR_CONVERSION, "a data conversion failed"),
    CLASS(MPI_ERR_DUP_DATAREP, "the data representation exists already"),
    CLASS(MPI_ERR_FILE_EXISTS, "the file exists"),
    CLASS(MPI_ERR_FILE_IN_USE, "the file is in use"),
    CLASS(MPI_ERR_FILE, "invalid file"),
    CLASS(MPI_ERR_INFO, "invalid info object"),
    CLASS(MPI_ERR_INFO_KEY, "invalid info key"),
    CLASS(MPI_ERR_INFO_VALUE, "invalid info value"),
    CLASS(MPI_ERR_INFO_NOKEY, "the info key is not set"),
    CLASS(MPI_ERR_IO, "input or output failed"),
    CLASS(MPI_ERR_NAME, "unknown service name"),
    CLASS(MPI_ERR_NO_MEM, "out of memory"),
    CLASS(MPI_ERR_NOT_SAME, "the ranks' arguments differ"),
    CLASS(MPI_ERR_NO_SPACE, "no space left"),
    CLASS(MPI_ERR_NO_SUCH_FILE, "no such file"),
    CLASS(MPI_ERR_PORT, "invalid port"),
    CLASS(MPI_ERR_QUOTA, "quota exceeded"),
    CLASS(MPI_ERR_READ_ONLY, "the file is read-only"),
    CLASS(MPI_ERR_SERVICE, "the service is not published"),
    CLASS(MPI_ERR_SPAWN, "cannot spawn"),
    CLASS(MPI_ERR_UNSUPPORTED_DATAREP, "unsupported data representation"),
    CLASS(MPI_ERR_UNSUPPORTED_OPERATION, "unsupported operation"),
    CLASS(MPI_ERR_WIN, "invalid window"),
    CLASS(MPI_ERR_BASE, "invalid base address"),
    CLASS(MPI_ERR_LOCKTYPE, "invalid lock type"),
    CLASS(MPI_ERR_KEYVAL, "invalid attribute key"),
    CLASS(MPI_ERR_RMA_CONFLICT, "conflicting accesses to a window"),
    CLASS(MPI_ERR_RMA_SYNC, "wrong synchronisation of a window"),
    CLASS(MPI_ERR_SIZE, "invalid size"),
    CLASS(MPI_ERR_DISP, "invalid displacement"),
    CLASS(MPI_ERR_ASSERT, "invalid assertion"),
    CLASS(MPI_ERR_RMA_RANGE, "access outside a window"),
    CLASS(MPI_ERR_RMA_ATTACH, "the memory cannot be attached"),
    CLASS(MPI_ERR_RMA_SHARED, "the memory cannot be shared"),
    CLASS(MPI_ERR_RMA_FLAVOR, "wrong kind of window"),
    CLASS(MPI_ERR_SESSION, "invalid session"),
    CLASS(MPI_ERR_PROC_ABORTED, "a peer has aborted"),
    CLASS(MPI_ERR_VALUE_TOO_LARGE, "a value is too large to store"),
};

enum { FIRST_ADDED_CODE = MPI_ERR_LASTCODE + 1, DELETED = -1 };

struct added_code {
    int class; /* or DELETED */
    int codes; /* of a class: the others that are in it */
    char *description;
};

/* What one rank knows about errors. Made when it first has something to record. */
struct error_book {
    VECTOR(struct added_code) added;
    int last_class;
    int latest_error;
    char *latest_cause;
};

static struct error_book *book_of(const struct rank *rank)
{
    struct map *books = &job_of(rank)->error_books;
    struct error_book *book = map_get(books, (uint64_t)rank->process.index);
    if (!book) {
        book = memory_zeroed(1, sizeof *book);
        book->last_class = MPI_ERR_LASTCODE;
        map_set(books, (uint64_t)rank->process.index, book);
    }
    return book;
}

static struct added_code *find_added(const struct rank *rank, int code)
{
    if (code < FIRST_ADDED_CODE)
        return NULL;
    struct error_book *book = book_of(rank);
    size_t index = (size_t)(code - FIRST_ADDED_CODE);
    return index < book->added.count && book->added.items[index].class != DELETED
               ? &book->added.items[index]
               : NULL;
}

const char *error_description(const struct rank *rank, int code)
{
    const struct added_code *added = find_added(rank, code);
    if (added)
        return added->description ? added->description : "";
    return code >= 0 && code < (int)LENGTH(descriptions) ? descriptions[code] : NULL;
}

int error_class(const struct rank *rank, int code)
{
    const struct added_code *added = find_added(rank, code);
    return added ? added->class : code;
}

const int *last_used_class(const struct rank *rank)
{
    return &book_of(rank)->last_class;
}

void remember_error(const struct call *call, int code)
{
    struct error_book *book = book_of(call->rank);
    memory_free(book->latest_cause);
    book->latest_error = code;
    book->latest_cause = call->detail && code < FIRST_ADDED_CODE
                             ? text_format("%s: %s", call->name, call->detail)
                             : NULL;
}

bool check_error_code(struct call *call, const char *name, int code)
{
    if (!error_description(call->rank, code))
        call_fail(call, MPI_ERR_ARG, "%s (%d) is no error code", name, code);
    return call->error == MPI_SUCCESS;
}

int64_t copy_error_string(const struct rank *rank, int code, char *string)
{
    const struct error_book *book = book_of(rank);
    char *text = text_copy(error_description(rank, code));
    if (book->latest_cause && book->latest_error == code)
        text_append(&text, " (last in %s)", book->latest_cause);
    int64_t length = copy_name(string, MPI_MAX_ERROR_STRING, text);
    memory_free(text);
    return length;
}

static int add_code(struct error_book *book, int class)
{
    vector_push(&book->added, (struct added_code){class});
    return FIRST_ADDED_CODE + (int)book->added.count - 1;
}

int add_error_class(const struct rank *rank)
{
    struct error_book *book = book_of(rank);
    int class = add_code(book, FIRST_ADDED_CODE + (int)book->added.count);
    book->last_class = (int)max_int64(book->last_class, class);
    return class;
}

static void count_in_class(const struct rank *rank, int class, int change)
{
    struct added_code *added = find_added(rank, class);
    if (added)
        added->codes += change;
}

int call_add_error_code(struct call *call, int class, int64_t *code)
{
    if (error_class(call->rank, class) != class)
        return call_fail(call, MPI_ERR_ARG, "errorclass (%d) is a code, not a class", class);
    *code = add_code(book_of(call->rank), class);
    count_in_class(call->rank, class, 1);
    return MPI_SUCCESS;
}

/* Null after a failure. */
static struct added_code *require_added(struct call *call, int code)
{
    struct added_code *added = find_added(call->rank, code);
    if (!added)
        call_fail(call, MPI_ERR_ARG, "error code %d is predefined", code);
    return added;
}

int call_set_error_string(struct call *call, int code, const char *string)
{
    struct added_code *added = require_added(call, code);
    if (added) {
        memory_free(added->description);
        added->description = string ? text_copy(string) : NULL;
    }
    return call->error;
}

int call_delete_error(struct call *call, int code, bool is_class)
{
    struct added_code *added = require_added(call, code);
    if (!added)
        return call->error;
    if (is_class != (added->class == code))
        return call_fail(call, MPI_ERR_ARG, "%d is %s class", code, is_class ? "no" : "a");
    if (added->codes > 0)
        return call_fail(call, MPI_ERR_ARG, "class %d still has %d codes", code, added->codes);
    if (!is_class)
        count_in_class(call->rank, added->class, -1);
    memory_free(added->description);
    added->class = DELETED;
    struct error_book *book = book_of(call->rank);
    while (book->added.count > 0 && vector_last(&book->added).class == DELETED)
        book->added.count--;
    return MPI_SUCCESS;
}
