#include "smpi/colls/selection.h"

#include "base/lines.h"

#include <unistd.h>

static struct selector *builtin(struct selection *selection, enum builtin_selector index)
{
    struct selector *selector = &selection->builtin[index];
    if (LIKELY(selector->is_read))
        return selector;
    const struct selector_source *source = &selector_sources[index];
    struct diag diag = {0};
    FILE *text = fmemopen((char *)source->text, strlen(source->text), "r");
    if (!text || !selector_read(selector, text, source->name, &diag))
        panic("cannot read the selector %s: %s", source->name, diag.text ? diag.text : "no memory");
    fclose(text);
    return selector;
}

/* A bare word that is no file either is more likely a misspelt name. */
static bool names_a_file(const char *name, const char *directory)
{
    char *path = text_path(directory, name);
    bool exists = access(path, F_OK) == 0;
    memory_free(path);
    return exists || strpbrk(name, "./");
}

static struct selector *read_file(struct selection *selection, const char *name,
                                  const char *directory, struct diag *diag)
{
    FILE *file = input_open(directory, name, "rule file", diag);
    if (!file)
        return NULL;
    struct selector *selector = memory_zeroed(1, sizeof *selector);
    vector_push(&selection->from_files, selector);
    bool is_valid = selector_read(selector, file, name, diag);
    fclose(file);
    return is_valid ? selector : NULL;
}

static bool refuse_selector(const char *name, struct diag *diag)
{
    struct suggestion suggestion = {name};
    char *names = NULL;
    suggestion_offer(&suggestion, "automatic");
    for (size_t i = 0; i < BUILTIN_SELECTORS; i++) {
        suggestion_offer(&suggestion, selector_sources[i].name);
        text_append(&names, "%s, ", selector_sources[i].name);
    }
    diag_error(diag, COMMAND_LINE, "there is no selector or rule file \"%.200s\"", name);
    diag_hint(diag, "the nearest is %s; choose among %sautomatic", suggestion.nearest, names);
    memory_free(names);
    return false;
}

/* The selector that the run would have if the user had named none. */
static enum builtin_selector preset_selector(const struct launch *launch, struct diag *diag)
{
    struct config plain = {0};
    config_complete(&plain, launch->defaults, diag);
    enum builtin_selector selector = selector_find(plain.selector);
    config_destroy(&plain);
    return selector;
}

static bool set_general(struct selection *selection, const struct launch *launch,
                        const char *directory, struct diag *diag)
{
    const char *name = launch->config.selector;
    enum builtin_selector index = selector_find(name);
    if (text_equals(name, "automatic")) {
        selection->automatic_operations = OPERATION_BIT(COLL_OPERATIONS) - 1;
        index = preset_selector(launch, diag);
    }
    if (index < BUILTIN_SELECTORS)
        selection->general = &selection->builtin[index];
    else if (names_a_file(name, directory))
        selection->general = read_file(selection, name, directory, diag);
    else
        refuse_selector(name, diag);
    return selection->general;
}

/* False if the name is that of no algorithm and no built-in selector. */
static bool find_choice(struct selection *selection, enum coll_operation operation,
                        const char *name, struct choice *choice)
{
    enum builtin_selector index = selector_find(name);
    *choice = (struct choice){algorithm_find(operation, name), index < BUILTIN_SELECTORS
                                                                   ? &selection->builtin[index]
                                                                   : selection->general};
    return choice->algorithm || index < BUILTIN_SELECTORS;
}

static bool configure(struct selection *selection, enum coll_operation operation, const char *name,
                      const char *directory, struct diag *diag)
{
    struct choice *choice = &selection->configured[operation];
    choice->selector = selection->general;
    if (!*name)
        return true;
    if (text_equals(name, "automatic")) {
        selection->automatic_operations |= OPERATION_BIT(operation);
        return true;
    }
    selection->automatic_operations &= ~OPERATION_BIT(operation);
    if (find_choice(selection, operation, name, choice) &&
        (!choice->algorithm || choice->algorithm->description))
        return true;
    if (!names_a_file(name, directory))
        return refuse_algorithm_name(operation, name, COMMAND_LINE, diag);
    *choice = (struct choice){NULL, read_file(selection, name, directory, diag)};
    return choice->selector;
}

bool selection_init(struct selection *selection, const struct launch *launch, const char *directory,
                    struct diag *diag)
{
    bool is_valid = set_general(selection, launch, directory, diag);
    for (enum coll_operation operation = 0; is_valid && operation < COLL_OPERATIONS; operation++) {
        char *key = text_format("smpi/%s", operation_name(operation));
        is_valid =
            configure(selection, operation, config_text(&launch->config, key), directory, diag);
        memory_free(key);
    }
    return is_valid;
}

void selection_destroy(struct selection *selection)
{
    for (size_t i = 0; i < BUILTIN_SELECTORS; i++)
        selector_destroy(&selection->builtin[i]);
    vector_each (selector, &selection->from_files) {
        selector_destroy(*selector);
        memory_free(*selector);
    }
    vector_free(&selection->from_files);
    vector_each (choice, &selection->step_choices)
        memory_free(*choice);
    vector_free(&selection->step_choices);
    map_destroy(&selection->steps);
    automatic_destroy(&selection->automatic);
}

const struct choice *selection_named(struct selection *selection, enum coll_operation operation,
                                     const char *name)
{
    uint64_t key = (uintptr_t)name * COLL_OPERATIONS + operation;
    struct choice *choice = map_get(&selection->steps, key);
    if (LIKELY(choice))
        return choice;
    choice = memory_allocate(sizeof *choice);
    if (!find_choice(selection, operation, name, choice))
        panic("there is no %s algorithm \"%s\"", operation_name(operation), name);
    vector_push(&selection->step_choices, choice);
    map_set(&selection->steps, key, choice);
    return choice;
}

/* Null if no rule applies. */
static const struct rule *first_rule(const struct selector *selector, enum coll_operation operation,
                                     const struct call_facts *facts)
{
    vector_each (rule, &selector->rules[operation])
        if (criteria_hold(&rule->conditions, facts) &&
            (!rule->algorithm || !facts_lack(facts, rule->algorithm->needs)))
            return rule;
    return NULL;
}

const struct algorithm *selection_resolve(struct selection *selection, const struct choice *choice,
                                          enum coll_operation operation,
                                          const struct call_facts *facts)
{
    if (choice->algorithm && !facts_lack(facts, choice->algorithm->needs))
        return choice->algorithm;
    struct selector *selector = choice->selector;
    if (UNLIKELY(!selector->is_read))
        builtin(selection, (enum builtin_selector)(selector - selection->builtin));
    for (;;) {
        const struct rule *rule = first_rule(selector, operation, facts);
        if (rule && rule->algorithm)
            return rule->algorithm;
        selector = builtin(selection, rule ? rule->delegate : SELECTOR_MPICH4);
    }
}

char *usable_algorithm_names(enum coll_operation operation, const struct call_facts *facts)
{
    char *names = NULL;
    for_each_algorithm (algorithm, operation)
        if (!facts_lack(facts, algorithm->needs))
            text_append(&names, "%s%s", names ? ", " : "", algorithm->name);
    return names;
}
