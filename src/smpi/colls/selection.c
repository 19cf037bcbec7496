#include "smpi/colls/selection.h"

#include "base/text.h"

static const struct selector *find_selector(const char *name)
{
    for (const struct selector *selector = selectors; selector->name; selector++)
        if (text_equals(selector->name, name))
            return selector;
    return NULL;
}

char *selection_usable_names(enum coll_operation operation, unsigned traits)
{
    char *names = NULL;
    for (const struct algorithm *algorithm = algorithms; algorithm->name; algorithm++)
        if (algorithm_serves(algorithm, operation) && !algorithm_unmet_needs(algorithm, traits))
            text_append(&names, "%s%s", names ? ", " : "", algorithm->name);
    return names;
}

static bool hint_at_selectors(const char *lead, struct diag *diag)
{
    char *names = NULL;
    for (const struct selector *selector = selectors; selector->name; selector++)
        text_append(&names, "%s%s", names ? ", " : "", selector->name);
    diag_hint(diag, "%s %s", lead, names);
    memory_free(names);
    return false;
}

static bool refuse_algorithm(enum coll_operation operation, const char *name, struct diag *diag)
{
    char *names = selection_usable_names(operation, ~0U);
    diag_error(diag, COMMAND_LINE, "this version has no %s algorithm \"%s\"",
               operation_name(operation), name);
    diag_hint(diag, "choose among %s", names);
    memory_free(names);
    return hint_at_selectors("or among the selectors", diag);
}

bool selection_init(struct selection *selection, const struct config *config, struct diag *diag)
{
    const struct selector *general = find_selector(config->selector);
    if (!general) {
        diag_error(diag, COMMAND_LINE, "this version has no selector \"%s\"", config->selector);
        return hint_at_selectors("choose among", diag);
    }
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++) {
        char *key = text_format("smpi/%s", operation_name(operation));
        const char *name = config_text(config, key);
        memory_free(key);

        struct operation_choices *own = &selection->operations[operation];
        const struct selector *selector = *name ? find_selector(name) : general;
        if (!selector && !(own->forced = algorithm_find(operation, name)))
            return refuse_algorithm(operation, name, diag);
        selector = selector ? selector : general;
        own->skips_empty_calls = selector->skips_empty_calls;
        for (const struct rule *rule = selector->rules; rule->algorithm; rule++)
            if (rule->operation == operation)
                vector_push(&own->choices,
                            (struct choice){rule, algorithm_find(operation, rule->algorithm)});
    }
    return true;
}

void selection_destroy(struct selection *selection)
{
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++)
        vector_free(&selection->operations[operation].choices);
}

static bool is_below(int64_t value, int64_t bound)
{
    return bound == 0 || value < bound;
}

static bool applies(const struct choice *choice, const struct call_facts *facts)
{
    const struct rule *rule = choice->rule;
    return !(rule->when & ~facts->traits) &&
           !algorithm_unmet_needs(choice->algorithm, facts->traits) &&
           facts->ranks >= rule->ranks_from && is_below(facts->ranks, rule->ranks_below) &&
           is_below(facts->bytes, rule->bytes_below) && is_below(facts->count, rule->count_below);
}

static void send_nothing(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    (void)coll;
    (void)args;
    (void)variant;
}

const struct algorithm *selection_choose(const struct selection *selection,
                                         enum coll_operation operation,
                                         const struct call_facts *facts)
{
    const struct operation_choices *own = &selection->operations[operation];
    if (own->forced && !algorithm_unmet_needs(own->forced, facts->traits))
        return own->forced;
    static const struct algorithm skipping = {.name = "nothing", .run = send_nothing};
    if (own->skips_empty_calls && (facts->traits & NO_DATA))
        return &skipping;
    const struct choice *choice = own->choices.items;
    while (!applies(choice, facts))
        choice++;
    return choice->algorithm;
}
