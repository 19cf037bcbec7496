#include "platform/profile.h"

#include "base/lines.h"
#include "base/maths.h"
#include "base/option_value.h"
#include "base/text.h"
#include "base/units.h"

#include <string.h>

/* A shorter round would keep the clock from advancing. */
#define SHORTEST_ROUND 1e-9
#define LARGEST_NUMBER 1e30

enum { MAX_STEPS = 1 << 24 };

struct reader {
    struct time_profile *profile;
    int value_units;
    double period;
    char *rest; /* of the line */
    struct line_reader lines;
};

static const char *next_word(struct reader *reader)
{
    const char *word = strtok_r(NULL, " \t", &reader->rest);
    return word ? word : "";
}

static bool to_number(const char *word, int units, double *number)
{
    return (units == NO_UNITS ? text_to_double(word, number)
                              : units_parse(word, (enum unit_kind)units, number)) &&
           *number >= 0 && *number <= LARGEST_NUMBER;
}

static bool read_draw(struct reader *reader, const char *word, int units, struct draw *draw)
{
    static const enum law laws[] = {LAW_FIXED,  LAW_UNIFORM,     LAW_UNIFORM,    LAW_NORMAL,
                                    LAW_NORMAL, LAW_EXPONENTIAL, LAW_EXPONENTIAL};
    if (!reader->profile->is_stochastic)
        return to_number(word, units, &draw->first);
    int choice = value_find_word("DET|UNIF|UNIFORM|NORM|NORMAL|EXP|EXPONENTIAL", word);
    if (choice < 0)
        return false;
    draw->law = laws[choice];
    if (draw->law == LAW_EXPONENTIAL)
        return to_number(next_word(reader), NO_UNITS, &draw->first) &&
               draw->first >= 1 / LARGEST_NUMBER;
    return to_number(next_word(reader), units, &draw->first) &&
           (draw->law == LAW_FIXED || to_number(next_word(reader), units, &draw->second)) &&
           (draw->law != LAW_UNIFORM || draw->first <= draw->second);
}

/* These return null, or how the line should have been written. */
static const char *read_step(struct reader *reader, const char *first_word)
{
    struct time_profile *profile = reader->profile;
    struct profile_step step = {0};
    if (!read_draw(reader, first_word, UNITS_TIME, &step.time) ||
        !read_draw(reader, next_word(reader), reader->value_units, &step.value) ||
        *next_word(reader))
        return profile->is_stochastic
                   ? "give a delay and a value, each as DET x, UNIF low high, NORM mean deviation "
                     "or EXP rate"
                   : "give a date and a value, neither negative, such as 2.5 0.8";
    if (!profile->is_stochastic && profile->steps.count > 0 &&
        step.time.first < vector_last(&profile->steps).time.first)
        return "dates must not decrease";
    if (profile->steps.count == MAX_STEPS)
        return "a profile may have at most 16,777,216 steps";
    vector_push(&profile->steps, step);
    return NULL;
}

static const char *read_line(struct reader *reader, char *line)
{
    enum { PERIODICITY, LOOPAFTER, STOCHASTIC };
    struct time_profile *profile = reader->profile;
    reader->rest = line;
    const char *word = next_word(reader);
    int keyword = value_find_word("PERIODICITY|LOOPAFTER|STOCHASTIC", word);
    if (keyword < 0)
        return read_step(reader, word);
    word = next_word(reader);
    if (keyword == STOCHASTIC) {
        profile->is_stochastic = true;
        profile->loops |= *word != '\0';
        return profile->steps.count > 0 || (*word && strcasecmp(word, "LOOP") != 0) ||
                       *next_word(reader)
                   ? "write STOCHASTIC or STOCHASTIC LOOP, before the first step"
                   : NULL;
    }
    double *time = keyword == PERIODICITY ? &reader->period : &profile->pause;
    profile->loops |= keyword == LOOPAFTER;
    return to_number(word, UNITS_TIME, time) && !*next_word(reader)
               ? NULL
               : "give one time after the keyword, such as 10";
}

/* Within a small factor of the mean, and 0 only if every draw is. */
static double typical(const struct draw *draw)
{
    return draw->law == LAW_EXPONENTIAL ? 1 / draw->first : draw->first + draw->second;
}

static const char *check_rounds(struct time_profile *profile, enum profile_kind kind, double period)
{
    if (profile->steps.count == 0)
        return "it has no date and value";
    double length = 0;
    double largest_value = 0;
    vector_each (step, &profile->steps) {
        length = typical(&step->time) + (profile->is_stochastic ? length : 0);
        largest_value = max_double(largest_value, typical(&step->value));
    }
    if (period > 0) {
        if (profile->is_stochastic || profile->pause > 0)
            return "a periodicity cannot go with STOCHASTIC or LOOPAFTER";
        if (period < length)
            return "its periodicity is shorter than its last date";
        profile->loops = true;
        profile->pause = period - length;
    }
    if (profile->loops && length + profile->pause < SHORTEST_ROUND)
        return "it repeats in less than a nanosecond";
    if (profile->loops && largest_value == 0 &&
        (kind == PROFILE_SPEED || kind == PROFILE_BANDWIDTH))
        return "it repeats nothing but 0";
    return NULL;
}

bool time_profile_read(struct time_profile *profile, enum profile_kind kind, double period,
                       FILE *file, struct place where, struct diag *diag)
{
    static const int units[PROFILE_KINDS] = {NO_UNITS, NO_UNITS, UNITS_BANDWIDTH, UNITS_TIME};
    struct reader reader = {profile, units[kind], period, .lines = {file, "profile", diag, where}};
    for (char *line = NULL; (line = line_reader_next(&reader.lines, "#%"));) {
        char words[MAX_LINE_BYTES + 1];
        const char *way_out = read_line(&reader, memcpy(words, line, strlen(line) + 1));
        if (way_out) {
            diag_error(diag, reader.lines.where, "\"%.200s\" is not valid in a profile", line);
            return diag_hint(diag, "%s", way_out);
        }
    }
    if (reader.lines.has_failed)
        return false;
    const char *problem = check_rounds(profile, kind, reader.period);
    return !problem ||
           diag_error(diag, reader.lines.where, "the profile cannot be used: %s", problem);
}

void time_profile_destroy(struct time_profile *profile)
{
    vector_free(&profile->steps);
}

/* Strictly between 0 and 1, by SplitMix64. The C library's generators belong to the ranks. */
static double uniform(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return ((double)((bits ^ bits >> 31) >> 12) + 0.5) * 0x1p-52;
}

/* Marsaglia's polar method. */
static double standard_normal(uint64_t *seed)
{
    for (;;) {
        double x = 2 * uniform(seed) - 1;
        double y = 2 * uniform(seed) - 1;
        double square = x * x + y * y;
        if (square < 1)
            return x * square_root(-2 * natural_log(square) / square);
    }
}

static double sample(const struct draw *draw, uint64_t *seed)
{
    switch (draw->law) {
    case LAW_UNIFORM:
        return draw->first + (draw->second - draw->first) * uniform(seed);
    case LAW_NORMAL:
        return max_double(draw->first + draw->second * standard_normal(seed), 0);
    case LAW_EXPONENTIAL:
        return -natural_log(uniform(seed)) / draw->first;
    default:
        return draw->first;
    }
}

bool time_profile_advance(struct profile_cursor *cursor)
{
    const struct time_profile *profile = cursor->profile;
    if (cursor->next_step == profile->steps.count) {
        if (!profile->loops)
            return false;
        cursor->next_step = 0;
        cursor->round_start = cursor->date += profile->pause;
    }
    const struct profile_step *step = &profile->steps.items[cursor->next_step++];
    cursor->date = sample(&step->time, &cursor->seed) +
                   (profile->is_stochastic ? cursor->date : cursor->round_start);
    cursor->value = sample(&step->value, &cursor->seed);
    return true;
}
