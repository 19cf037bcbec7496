#include "smpi/colls/rules.h"

#include "base/lines.h"
#include "base/units.h"

#include <ctype.h>

enum { MAX_WORD_BYTES = 64 };

static const char *const figure_names[FIGURES] = {"bytes", "total", "elements",
                                                  "ranks", "hosts", "per_host"};

struct reader {
    struct selector *selector;
    struct diag *diag;
    struct place where;
    const char *next;
    size_t rules;
    /* What stands before the colon. It lasts for another line after a final comma. */
    unsigned operations;
    struct criteria common;
    bool goes_on;
};

struct word {
    char text[MAX_WORD_BYTES];
};

/* One choice, as it is written. */
struct draft {
    struct word name, within, among;
    struct criteria conditions;
};

static char peek(struct reader *reader)
{
    reader->next += strspn(reader->next, " \t");
    return *reader->next;
}

static bool skip(struct reader *reader, const char *symbol)
{
    peek(reader);
    const char *after = text_after(reader->next, symbol);
    if (after)
        reader->next = after;
    return after;
}

/* Empty if something else comes. */
static struct word take_word(struct reader *reader)
{
    struct word word = {0};
    peek(reader);
    for (size_t length = 0;
         isalnum((unsigned char)*reader->next) || *reader->next == '_' || *reader->next == '.';
         reader->next++)
        if (length < sizeof word.text - 1)
            word.text[length++] = *reader->next;
    return word;
}

static bool refuse_here(struct reader *reader, const char *expected)
{
    if (peek(reader))
        diag_error(reader->diag, reader->where, "expected %s before \"%.40s\"", expected,
                   reader->next);
    else
        diag_error(reader->diag, reader->where, "expected %s at the end of the line", expected);
    return diag_hint(reader->diag, "a rule is like \"allreduce ranks<=64: rdb <8KiB, rab_rdb\"");
}

static bool take_number(struct reader *reader, int64_t *number)
{
    struct word word = take_word(reader);
    if (!*word.text)
        return refuse_here(reader, "a number");
    double value = 0;
    bool is_valid = units_parse(word.text, UNITS_SIZE, &value);
    struct reader further = *reader; /* a unit may stand apart */
    char *with_unit = text_format("%s%s", word.text, take_word(&further).text);
    double scaled = 0;
    if (isalpha((unsigned char)peek(reader)) && units_parse(with_unit, UNITS_SIZE, &scaled)) {
        *reader = further;
        value = scaled;
    }
    memory_free(with_unit);
    if (is_valid && value < 0x1p62 && value == (double)(int64_t)value) {
        *number = (int64_t)value;
        return true;
    }
    diag_error(reader->diag, reader->where, "\"%s\" is not a whole number or a size", word.text);
    return diag_hint(reader->diag, "write one such as 100, 8KiB or 1MiB");
}

static bool take_comparison(struct reader *reader, struct bounds *bounds)
{
    bool is_upper = skip(reader, "<");
    bool is_lower = !is_upper && skip(reader, ">");
    bool is_inclusive = skip(reader, "=");
    if (!is_upper && !is_lower && !is_inclusive)
        return refuse_here(reader, "<, <=, =, >= or >");
    struct bounds given = {0};
    if (!take_number(reader, &given.lowest))
        return false;
    given.highest = given.lowest;
    if (!is_upper && !is_lower && skip(reader, "-") && !take_number(reader, &given.highest))
        return false;
    if (given.highest < given.lowest)
        return diag_error(reader->diag, reader->where, "the range %ld-%ld is empty", given.lowest,
                          given.highest);
    if (!is_upper)
        bounds->lowest = max_int64(bounds->lowest, given.lowest + !is_inclusive);
    if (!is_lower)
        bounds->highest = min_int64(bounds->highest, given.highest - !is_inclusive);
    return true;
}

static bool refuse_condition(struct reader *reader, const char *word, bool may_be_operation)
{
    struct suggestion suggestion = {word};
    for (size_t figure = 0; figure < FIGURES; figure++)
        suggestion_offer(&suggestion, figure_names[figure]);
    for (const struct trait_name *name = trait_names; name->trait; name++)
        if (name->condition)
            suggestion_offer(&suggestion, name->condition);
    for (enum coll_operation other = 0; may_be_operation && other < COLL_OPERATIONS; other++)
        suggestion_offer(&suggestion, operation_name(other));
    diag_error(reader->diag, reader->where, "\"%s\" is not %s", word,
               may_be_operation ? "an operation or a condition" : "a condition");
    return diag_hint(reader->diag, "the nearest is %s%s", suggestion.nearest,
                     may_be_operation ? "" : "; a comma comes before another algorithm");
}

/* Before the colon `draft` is null, and operations may come. After it, stages may. */
static bool take_item(struct reader *reader, struct criteria *conditions, struct draft *draft)
{
    if (strchr("<>=", peek(reader)) && peek(reader))
        return take_comparison(reader, &conditions->figures[FIGURE_BYTES]);
    bool is_negated = skip(reader, "!");
    struct word word = take_word(reader);
    if (!*word.text)
        return refuse_here(reader, draft ? "a condition or a comma" : "a condition or a colon");
    for (const struct trait_name *name = trait_names; name->trait; name++) {
        if (name->condition && text_equals(name->condition, word.text)) {
            *(is_negated ? &conditions->without : &conditions->with) |= name->trait;
            return true;
        }
    }
    if (is_negated)
        return diag_error(reader->diag, reader->where, "\"%s\" cannot follow a \"!\"", word.text);
    for (size_t figure = 0; figure < FIGURES; figure++)
        if (text_equals(figure_names[figure], word.text))
            return take_comparison(reader, &conditions->figures[figure]);
    bool is_within = text_equals(word.text, "within");
    if (draft && (is_within || text_equals(word.text, "among"))) {
        struct word *stage = is_within ? &draft->within : &draft->among;
        return (skip(reader, "=") && *(*stage = take_word(reader)).text) ||
               refuse_here(reader, "\"=\" and an algorithm");
    }
    enum coll_operation operation = operation_find(word.text);
    if (draft || operation == COLL_OPERATIONS)
        return refuse_condition(reader, word.text, !draft);
    reader->operations |= OPERATION_BIT(operation);
    return true;
}

bool refuse_algorithm_name(enum coll_operation operation, const char *name, struct place where,
                           struct diag *diag)
{
    struct suggestion suggestion = {name};
    char *names = NULL;
    for_each_algorithm (algorithm, operation) {
        suggestion_offer(&suggestion, algorithm->name);
        text_append(&names, "%s, ", algorithm->name);
    }
    for (size_t i = 0; i < BUILTIN_SELECTORS; i++) {
        suggestion_offer(&suggestion, selector_sources[i].name);
        text_append(&names, "%s%s", i ? ", " : "or the selectors ", selector_sources[i].name);
    }
    if (!where.file)
        suggestion_offer(&suggestion, "automatic");
    diag_error(diag, where, "there is no %s algorithm \"%.200s\"", operation_name(operation), name);
    diag_hint(diag, "the nearest is %s; choose among %s", suggestion.nearest, names);
    memory_free(names);
    return false;
}

/* Sets *stage to a lasting copy of the name, if there is one. */
static bool name_stage(struct reader *reader, enum coll_operation operation,
                       const struct word *name, const char **stage)
{
    if (!*name->text)
        return true;
    const struct algorithm *algorithm = algorithm_find(operation, name->text);
    enum builtin_selector selector = selector_find(name->text);
    if (!algorithm && selector == BUILTIN_SELECTORS)
        return refuse_algorithm_name(operation, name->text, reader->where, reader->diag);
    *stage = algorithm ? algorithm->name : selector_sources[selector].name;
    return true;
}

static bool add_stages(struct reader *reader, enum coll_operation operation,
                       const struct draft *draft, struct rule *rule)
{
    if (!text_equals(draft->name.text, "two_level"))
        return diag_error(reader->diag, reader->where, "only two_level takes within= and among=");
    struct algorithm *copy = memory_duplicate(rule->algorithm, sizeof *copy);
    vector_push(&reader->selector->staged, copy);
    rule->algorithm = copy;
    return name_stage(reader, operation == COLL_ALLREDUCE ? COLL_REDUCE : operation, &draft->within,
                      &copy->variant.within) &&
           name_stage(reader, operation, &draft->among, &copy->variant.among);
}

static bool add_rule(struct reader *reader, enum coll_operation operation,
                     const struct draft *draft)
{
    struct rule rule = {draft->conditions, algorithm_find(operation, draft->name.text)};
    if (!rule.algorithm && (rule.delegate = selector_find(draft->name.text)) == BUILTIN_SELECTORS)
        return refuse_algorithm_name(operation, draft->name.text, reader->where, reader->diag);
    if ((*draft->within.text || *draft->among.text) && !add_stages(reader, operation, draft, &rule))
        return false;
    if (++reader->rules > MAX_RULES)
        return diag_error(reader->diag, reader->where, "a rule file may hold at most %d choices",
                          MAX_RULES);
    vector_push(&reader->selector->rules[operation], rule);
    return true;
}

static bool take_choice(struct reader *reader)
{
    struct draft draft = {take_word(reader), .conditions = reader->common};
    if (!*draft.name.text)
        return refuse_here(reader, "an algorithm");
    while (peek(reader) && peek(reader) != ',')
        if (!take_item(reader, &draft.conditions, &draft))
            return false;
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++)
        if ((reader->operations & OPERATION_BIT(operation)) && !add_rule(reader, operation, &draft))
            return false;
    return true;
}

static bool take_head(struct reader *reader)
{
    reader->operations = 0;
    reader->common = (struct criteria){0};
    for (size_t figure = 0; figure < FIGURES; figure++)
        reader->common.figures[figure].highest = INT64_MAX;
    while (!skip(reader, ":"))
        if (!take_item(reader, &reader->common, NULL))
            return false;
    return reader->operations ||
           diag_error(reader->diag, reader->where, "this rule names no operation before its colon");
}

static bool check_format(struct reader *reader, const char *version)
{
    int64_t number = 0;
    return text_to_integer(version, RULES_FORMAT, RULES_FORMAT, &number) ||
           diag_error(reader->diag, reader->where,
                      "this version reads rule files of format %d, not \"%.40s\"", RULES_FORMAT,
                      version + strspn(version, " \t"));
}

static bool read_line(struct reader *reader, const char *line, struct place where)
{
    reader->where = where;
    reader->next = line;
    if (!reader->goes_on && skip(reader, "format"))
        return check_format(reader, reader->next);
    /* A colon shows that the comma which ended the last line was one too many. */
    if ((!reader->goes_on || strchr(line, ':')) && !take_head(reader))
        return false;
    do {
        if (!take_choice(reader))
            return false;
        reader->goes_on = skip(reader, ",");
    } while (peek(reader));
    return true;
}

bool selector_read(struct selector *selector, FILE *file, const char *name, struct diag *diag)
{
    struct reader reader = {selector};
    selector->is_read = true;
    reader.diag = diag;
    struct line_reader lines = {file, "rule file", diag, {name}};
    for (const char *line = NULL; (line = line_reader_next(&lines, "#"));)
        if (!read_line(&reader, line, lines.where))
            return false;
    return !lines.has_failed &&
           (reader.rules > 0 || diag_error(diag, (struct place){name}, "this file holds no rule"));
}

void selector_destroy(struct selector *selector)
{
    for (enum coll_operation operation = 0; operation < COLL_OPERATIONS; operation++)
        vector_free(&selector->rules[operation]);
    vector_each (algorithm, &selector->staged)
        memory_free(*algorithm);
    vector_free(&selector->staged);
}

inline bool criteria_hold(const struct criteria *conditions, const struct call_facts *facts)
{
    if ((conditions->with & ~facts->traits) || (conditions->without & facts->traits))
        return false;
    for (size_t figure = 0; figure < FIGURES; figure++)
        if (facts->figures[figure] < conditions->figures[figure].lowest ||
            facts->figures[figure] > conditions->figures[figure].highest)
            return false;
    return true;
}
