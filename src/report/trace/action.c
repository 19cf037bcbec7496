#include "report/trace/action.h"

#include "base/text.h"

#include <string.h>

/* One letter for each field; a capital is about what is received.
 *   s source   d destination   r root   t tag   a amount   c count   n count that may be negative
 *   l a count for each rank    x their total    y type
 *   [ the rest may be left out    * anything may follow */
static const struct grammar {
    const char *name, *call, *fields;
} grammars[ACTION_KINDS] = {
    [ACTION_IGNORED] = {"location", NULL, "*"},
    [ACTION_INIT] = {"init", "MPI_Init", "*"},
    [ACTION_FINALIZE] = {"finalize", "MPI_Finalize", ""},
    [ACTION_COMPUTE] = {"compute", NULL, "a"},
    [ACTION_SLEEP] = {"sleep", NULL, "a"},
    [ACTION_RECV] = {"recv", "MPI_Recv", "StN[Y"},
    [ACTION_SEND] = {"send", "MPI_Send", "dtc[y"},
    [ACTION_SSEND] = {"Ssend", "MPI_Ssend", "dtc[y"},
    [ACTION_BSEND] = {"bsend", "MPI_Bsend", "dtc[y"},
    [ACTION_IRECV] = {"irecv", "MPI_Irecv", "StN[Y"},
    [ACTION_ISEND] = {"isend", "MPI_Isend", "dtc[y"},
    [ACTION_ISSEND] = {"ISsend", "MPI_Issend", "dtc[y"},
    [ACTION_IBSEND] = {"ibsend", "MPI_Ibsend", "dtc[y"},
    [ACTION_WAIT] = {"wait", "MPI_Wait", "Sdt"},
    [ACTION_TEST] = {"test", "MPI_Test", "Sdt"},
    [ACTION_WAITALL] = {"waitall", "MPI_Waitall", "[c"},
    [ACTION_SENDRECV] = {"sendRecv", "MPI_Sendrecv", "cdCS[yY"},
    [ACTION_BARRIER] = {"barrier", "MPI_Barrier", ""},
    [ACTION_BCAST] = {"bcast", "MPI_Bcast", "C[rY"},
    [ACTION_REDUCE] = {"reduce", "MPI_Reduce", "ca[ry"},
    [ACTION_ALLREDUCE] = {"allreduce", "MPI_Allreduce", "ca[y"},
    [ACTION_SCAN] = {"scan", "MPI_Scan", "ca[y"},
    [ACTION_EXSCAN] = {"exscan", "MPI_Exscan", "ca[y"},
    [ACTION_ALLTOALL] = {"alltoall", "MPI_Alltoall", "cC[yY"},
    [ACTION_ALLGATHER] = {"allgather", "MPI_Allgather", "cC[yY"},
    [ACTION_GATHER] = {"gather", "MPI_Gather", "cC[ryY"},
    [ACTION_SCATTER] = {"scatter", "MPI_Scatter", "cC[ryY"},
    [ACTION_GATHERV] = {"gatherv", "MPI_Gatherv", "cL[ryY"},
    [ACTION_ALLGATHERV] = {"allgatherv", "MPI_Allgatherv", "cL[yY*"},
    [ACTION_SCATTERV] = {"scatterv", "MPI_Scatterv", "lC[ryY"},
    [ACTION_ALLTOALLV] = {"alltoallv", "MPI_Alltoallv", "xlXL[yY"},
    [ACTION_REDUCESCATTER] = {"reducescatter", "MPI_Reduce_scatter", "la[y*"},
};

static const char *const other_ignored[] = {"comm_size", "comm_split", "comm_dup"};

/* By SimGrid's numbers, ten to a row. */
static const uint8_t type_sizes[] = {
    8,  4,  1,  2,  8,  4, 1,  8,  1, 1,  //
    2,  4,  8,  8,  16, 4, 1,  1,  2, 4,  //
    8,  1,  2,  4,  8,  8, 16, 32, 8, 8,  //
    8,  16, 16, 8,  8,  8, 16, 16, 4, 4,  //
    8,  16, 8,  16, 32, 1, 2,  4,  8, 16, //
    32, 1,  8,  16, 32, 0, 0,  1,  8, 8,  //
};

/* So that no sum of bytes overflows. */
static const double most_elements = 0x1p56;
static const double most_amount = 1e30;

int action_type_size(int type)
{
    return type_sizes[type];
}

int action_type_of_size(int64_t size)
{
    if (size == 1)
        return ACTION_BYTE;
    for (int type = 0; size > 0 && type < (int)LENGTH(type_sizes); type++)
        if (type_sizes[type] == size)
            return type;
    return -1;
}

static bool has_list(enum action_kind kind, enum action_side side)
{
    return kind >= ACTION_GATHERV && strchr(grammars[kind].fields, side == SENT ? 'l' : 'L');
}

const char *action_call(enum action_kind kind)
{
    return grammars[kind].call;
}

static enum action_side side_of(char field)
{
    return field >= 'A' && field <= 'Z' ? RECEIVED : SENT;
}

static char meaning_of(char field)
{
    return (char)(side_of(field) == RECEIVED ? field - 'A' + 'a' : field);
}

void action_place_lists(struct action *action, int ranks, action_lists *lists)
{
    for (int side = 0; side < SIDES; side++) {
        action->lists[side] = NULL;
        if (has_list(action->kind, side)) {
            vector_reserve(lists, (size_t)ranks * SIDES);
            action->lists[side] = lists->items + (size_t)side * ranks;
        }
    }
}

/* Reading */

struct line {
    char *rest;
    const char *action;
    int ranks;
    struct place where;
    struct diag *diag;
};

static const char blanks[] = " \t\r\n";

static bool is_at_end(const struct line *line)
{
    return !line->rest[strspn(line->rest, blanks)];
}

static const char *next_word(struct line *line)
{
    char *word = line->rest + strspn(line->rest, blanks);
    line->rest = word + strcspn(word, blanks);
    if (*line->rest)
        *line->rest++ = '\0';
    return word;
}

static bool refuse_field(const struct line *line, const char *what, const char *word)
{
    if (*word)
        return diag_error(line->diag, line->where, "\"%.40s\" is not a valid %s for %s", word, what,
                          line->action);
    return diag_error(line->diag, line->where, "%s lacks a %s", line->action, what);
}

/* A whole number, which may be written like 1e6, or else one of the format's special values. */
static bool read_whole(struct line *line, const char *what, double lowest, double highest,
                       int special, int64_t *value)
{
    const char *word = next_word(line);
    double number = 0;
    if (!text_to_double(word, &number) ||
        !((number >= lowest && number <= highest) || (special && number == special)) ||
        number != (double)(*value = (int64_t)number)) {
        refuse_field(line, what, word);
        return diag_hint(line->diag, "give a whole number from %.0f to %.0f", lowest, highest);
    }
    return true;
}

static bool read_small(struct line *line, const char *what, int lowest, int highest, int special,
                       int32_t *value)
{
    int64_t whole = 0;
    bool valid = read_whole(line, what, lowest, highest, special, &whole);
    *value = (int32_t)whole;
    return valid;
}

static bool read_peer(struct line *line, const char *what, int special, int32_t *peer)
{
    bool is_nobody = text_after(line->rest + strspn(line->rest, blanks), "-666");
    return read_small(line, what, 0, line->ranks - 1, is_nobody ? ACTION_NOBODY : special, peer);
}

static bool read_field(struct line *line, char field, struct action *action)
{
    enum action_side side = side_of(field);
    /* A collective's buffer holds a block for each rank. */
    double most = most_elements / (action->kind > ACTION_BARRIER ? line->ranks : 1);
    int32_t type = 0;
    switch (meaning_of(field)) {
    case 's':
        return read_peer(line, "source", ACTION_ANY_SOURCE, &action->source);
    case 'd':
        return read_peer(line, "destination", 0, &action->target);
    case 'r':
        return read_small(line, "root", 0, line->ranks - 1, 0, &action->target);
    case 't': {
        bool receives = strchr(grammars[action->kind].fields, 'S');
        return read_small(line, "tag", 0, INT32_MAX, receives ? ACTION_ANY_TAG : 0, &action->tag);
    }
    case 'a': {
        const char *word = next_word(line);
        return (text_to_double(word, &action->amount) && action->amount >= 0 &&
                action->amount <= most_amount) ||
               refuse_field(line, action->kind == ACTION_SLEEP ? "time" : "number of flops", word);
    }
    case 'l':
        for (int rank = 0; action->lists[side] && rank < line->ranks; rank++)
            if (!read_whole(line, "count", 0, most, 0, &action->lists[side][rank]))
                return diag_hint(line->diag, "this line needs a count for each of %d ranks",
                                 line->ranks);
        return true;
    case 'y': /* -1 is SimGrid's for a derived type, whose count it gives in bytes */
        if (!read_small(line, "type", 0, (int)LENGTH(type_sizes) - 1, -1, &type))
            return false;
        action->types[side] = (int8_t)(type < 0 ? ACTION_BYTE : type);
        return true;
    default:
        return read_whole(line, "count", field == 'N' ? -most : 0,
                          meaning_of(field) == 'x' ? most_elements : most, 0,
                          &action->counts[side]);
    }
}

static bool read_kind(struct line *line, struct action *action)
{
    line->action = next_word(line);
    for (action->kind = 0; action->kind < ACTION_KINDS; action->kind++)
        if (strcasecmp(line->action, grammars[action->kind].name) == 0)
            return true;
    action->kind = ACTION_IGNORED;
    for (size_t i = 0; i < LENGTH(other_ignored); i++)
        if (text_equals(line->action, other_ignored[i]))
            return true;
    char *names = NULL;
    for (int kind = ACTION_INIT; kind < ACTION_KINDS; kind++)
        text_append(&names, " %s", grammars[kind].name);
    diag_error(line->diag, line->where, "\"%.40s\" is not an action that can be replayed",
               line->action);
    diag_hint(line->diag, "these are:%s", names);
    memory_free(names);
    return false;
}

void action_parser_init(struct action_parser *parser, int ranks)
{
    *parser = (struct action_parser){ranks, memory_allocate((size_t)ranks)};
    memset(parser->default_types, ACTION_BYTE, (size_t)ranks);
}

void action_parser_destroy(struct action_parser *parser)
{
    memory_free(parser->default_types);
    vector_free(&parser->lists);
}

bool action_parse(struct action_parser *parser, char *text, int *rank, struct action *action,
                  struct place where, struct diag *diag)
{
    struct line line = {NULL, "the start of a line", parser->ranks, where, diag};
    line.rest = text;
    *action = (struct action){0};
    if (!read_small(&line, "rank", 0, parser->ranks - 1, 0, rank) || !read_kind(&line, action))
        return false;
    if (action->kind == ACTION_INIT)
        parser->default_types[*rank] = is_at_end(&line) ? ACTION_BYTE : ACTION_DOUBLE;
    action->types[SENT] = action->types[RECEIVED] = parser->default_types[*rank];
    action_place_lists(action, parser->ranks, &parser->lists);
    bool is_optional = false;
    for (const char *field = grammars[action->kind].fields; *field; field++) {
        is_optional |= *field == '[';
        if (*field == '*' || (is_optional && is_at_end(&line)))
            return true;
        if (*field != '[' && !read_field(&line, *field, action))
            return false;
    }
    return is_at_end(&line) || diag_error(diag, where, "%s has a field too many: \"%.40s\"",
                                          line.action, next_word(&line));
}

/* Writing */

static int64_t number_in(char field, const struct action *action, int ranks)
{
    enum action_side side = side_of(field);
    int64_t total = 0;
    switch (meaning_of(field)) {
    case 's':
        return action->source;
    case 'd':
    case 'r':
        return action->target;
    case 't':
        return action->tag;
    case 'y':
        return action->types[side];
    case 'x':
        for (int rank = 0; rank < ranks; rank++)
            total += action->lists[side][rank];
        return total;
    default:
        return action->counts[side];
    }
}

void action_print(FILE *file, int rank, int ranks, const struct action *action)
{
    const struct grammar *grammar = &grammars[action->kind];
    fprintf(file, "%d %s", rank, grammar->name);
    for (const char *field = grammar->fields; *field; field++) {
        if (*field == 'a')
            fprintf(file, " %.12g", action->amount);
        else if (meaning_of(*field) == 'l')
            for (int i = 0; i < ranks; i++)
                fprintf(file, " %ld", action->lists[side_of(*field)][i]);
        else if (*field != '[' && *field != '*')
            fprintf(file, " %ld", number_in(*field, action, ranks));
    }
    fputc('\n', file);
}

/* Spooling */

int64_t action_store(struct spool *spool, int rank, int ranks, const struct action *action)
{
    int64_t where = spool_write(spool, rank, action, offsetof(struct action, lists));
    for (int side = 0; side < SIDES; side++)
        if (has_list(action->kind, side))
            spool_write(spool, rank, action->lists[side], (size_t)ranks * sizeof(int64_t));
    return where;
}

bool action_fetch(struct spool *spool, int rank, int ranks, struct action *action,
                  action_lists *lists)
{
    if (!spool_read(spool, rank, action, offsetof(struct action, lists)))
        return false;
    action_place_lists(action, ranks, lists);
    for (int side = 0; side < SIDES; side++)
        if (action->lists[side] &&
            !spool_read(spool, rank, action->lists[side], (size_t)ranks * sizeof(int64_t)))
            return false;
    return true;
}
