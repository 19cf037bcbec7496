#include "arguments.h"

#include "base/units.h"
#include "report/trace/trace.h"
#include "shared/flags.h"

#include <stdlib.h>

#define USUAL_SIZES "8,64,512,4KiB,32KiB,256KiB,2MiB"
#define LARGEST_SIZE 0x1p34
#define ANY_SPEED 1e9 /* a trial computes nothing */

enum { MAX_LIST_ITEMS = 1000 };

struct fields {
    const char *ranks, *sizes;
    int width;
    struct output_paths paths;
};

#define FIELD(kind, field) kind, offsetof(struct fields, field)

static const struct command_syntax syntax = {
    "usage: smpicoll OPERATION,OPERATION... [flags]\n\n"
    "Times every algorithm of some collectives, or of \"all\", on a simulated machine.",
    "smpirun's flags for the platform, the placement and the options apply too: -platform, -set,\n"
    "-hostfile, -bandwidth, -latency, -defaults and --cfg. A size is that of the vector for\n"
    "bcast and the reductions, and that of one rank's block otherwise.",
    (const struct command_flag[]){
        {"-np", "N,N...", "Numbers of ranks; by default one per slot.", FIELD(TAKES_TEXT, ranks)},
        {"-sizes", "SIZE,SIZE...", "By default " USUAL_SIZES ".", FIELD(TAKES_TEXT, sizes)},
        {"-o", "FILE.csv", "Write the times as a table.", FIELD(TAKES_TEXT, paths.table)},
        {"-report", "FILE.html", "Write a page with their plots.", FIELD(TAKES_TEXT, paths.page)},
        {"-rules", "FILE", "Write the winners as a selector, for smpi/coll-selector.",
         FIELD(TAKES_TEXT, paths.rules)},
        {"-ompi-rules", "FILE", "Write them as Open MPI's dynamic rules.",
         FIELD(TAKES_TEXT, paths.open_mpi_rules)},
        {"-j", "N", "Run N trials at a time; by default one on each core.",
         FIELD(TAKES_COUNT, width)},
        {0},
    },
    .passes_unknown_flags = true,
};

static bool refuse_operation(const char *name, struct diag *diag)
{
    struct suggestion suggestion = {name};
    char *names = NULL;
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++) {
        suggestion_offer(&suggestion, operation_name(operation));
        text_append(&names, "%s, ", operation_name(operation));
    }
    if (*name)
        diag_error(diag, COMMAND_LINE, "there is no operation \"%.200s\"; the nearest is %s", name,
                   suggestion.nearest);
    else
        diag_error(diag, COMMAND_LINE, "name an operation first: smpicoll allreduce -np 12");
    diag_hint(diag, "choose among %sor all", names);
    memory_free(names);
    return false;
}

static bool take_operations(struct study *study, const char *list, struct diag *diag)
{
    text_list names = text_split(list, ",");
    unsigned operations = 0;
    bool is_valid = true;
    vector_each (name, &names) {
        enum coll_operation operation = operation_find(*name);
        if (text_equals(*name, "all"))
            operations = ~0U;
        else if (operation < COLL_OPERATIONS)
            operations |= OPERATION_BIT(operation);
        else
            is_valid = is_valid && refuse_operation(*name, diag);
    }
    text_list_free(&names);
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++)
        if (operations & OPERATION_BIT(operation))
            vector_push(&study->operations, operation);
    return is_valid;
}

/* Keeps the list rising, and each number once. */
static void insert_in_order(number_list *list, int64_t number)
{
    vector_each (other, list)
        if (*other == number)
            return;
    vector_push(list, number);
    for (int64_t *place = &vector_last(list); place > list->items && place[-1] > number; place--) {
        place[0] = place[-1];
        place[-1] = number;
    }
}

static bool take_numbers(number_list *numbers, const char *flag, const char *list, double least,
                         double most, struct diag *diag)
{
    text_list items = text_split(list, ",");
    bool is_valid =
        items.count <= MAX_LIST_ITEMS ||
        diag_error(diag, COMMAND_LINE, "%s takes at most %d numbers", flag, MAX_LIST_ITEMS);
    for (size_t i = 0; is_valid && i < items.count; i++) {
        double number = 0;
        is_valid = units_parse(items.items[i], UNITS_SIZE, &number) && number >= least &&
                   number <= most && number == (double)(int64_t)number;
        if (is_valid)
            insert_in_order(numbers, (int64_t)number);
        else
            diag_error(diag, COMMAND_LINE,
                       "%s takes whole numbers from %.0f to %.0f, with commas, and not \"%.200s\"",
                       flag, least, most, items.items[i]);
    }
    text_list_free(&items);
    return is_valid;
}

/* smpirun's other flags would do nothing here, and the user should know. */
static bool check_launch(const struct launch *launch, struct diag *diag)
{
    if (launch->program.count > 0)
        return diag_error(diag, COMMAND_LINE, "smpicoll runs no program, so \"%s\" is not expected",
                          launch->program.items[0]);
    if (launch->config.ranks == 0 && !launch->platform && !*launch->config.hostfile)
        return diag_error(diag, COMMAND_LINE, "how many ranks? Give -np, a platform or a hostfile");
    return (launch->action == LAUNCH_RUN && !launch->explains && !launch->route[0] &&
            !launch->graphviz && !launch->wrapper && !*launch->config.replay &&
            !trace_is_wanted(&launch->config)) ||
           diag_error(diag, COMMAND_LINE,
                      "of smpirun's flags, smpicoll takes only those that smpicoll -help lists");
}

/* 0 ranks are one for each slot. */
static bool add_venue(struct study *study, int64_t ranks, const text_list *words, struct diag *diag)
{
    struct venue *venue = memory_zeroed(1, sizeof *venue);
    vector_push(&study->venues, venue);
    if (ranks > 0) {
        vector_push(&venue->words, "-np");
        vector_push(&venue->words, text_format("%ld", ranks));
    }
    for (size_t i = 1; i < words->count; i++)
        vector_push(&venue->words, words->items[i]);
    venue->bench = (struct bench){&venue->launch.config, &venue->machine.platform,
                                  &venue->machine.hosts, &venue->selection};
    return launch_parse(&venue->launch, venue->words.items, venue->words.count, diag) &&
           check_launch(&venue->launch, diag) &&
           machine_load(&venue->machine, &venue->launch, NULL, ANY_SPEED, diag) &&
           selection_init(&venue->selection, &venue->launch, NULL, diag);
}

bool arguments_parse(struct study *study, struct output_paths *paths, char *const *words,
                     struct diag *diag)
{
    struct fields fields = {0};
    text_list rest = {0};
    number_list ranks = {0};
    bool is_valid =
        flags_parse(&syntax, &fields, words, &rest, diag) &&
        take_operations(study, rest.count > 0 && rest.items[0][0] != '-' ? rest.items[0] : "",
                        diag);
    if (is_valid && !fields.sizes)
        fields.sizes = study->operations.count == 1 && study->operations.items[0] == COLL_BARRIER
                           ? "0"
                           : USUAL_SIZES;
    is_valid = is_valid &&
               take_numbers(&study->sizes, "-sizes", fields.sizes, 0, LARGEST_SIZE, diag) &&
               (!fields.ranks || take_numbers(&ranks, "-np", fields.ranks, 1, INT_MAX, diag));
    if (!fields.ranks)
        vector_push(&ranks, 0);
    vector_each (count, &ranks)
        is_valid = is_valid && add_venue(study, *count, &rest, diag);
    study->width = fields.width;
    *paths = fields.paths;
    vector_free(&ranks);
    vector_free(&rest);
    return is_valid;
}
