/* The settings of a run: one typed field per entry of options.def. */
#pragma once

#include "base/diag.h"
#include "base/size_table.h"

#include <stdio.h>

enum { MAX_RANKS = 1 << 24 };

/* The value of a number that was given as "none" or "auto". */
#define CONFIG_UNSET (-1.0)

/* In the order of their words in options.def. */
enum placement_rule { PLACE_BY_CORES, PLACE_BY_NAMES };
enum shared_style { SHARED_GLOBALLY, SHARED_LOCALLY, SHARED_NOT };
enum network_rule { NETWORK_FLOWS, NETWORK_IB, NETWORK_CONSTANT };
enum plugin { PLUGIN_NONE, PLUGIN_HOST_ENERGY, PLUGIN_LINK_ENERGY };
enum trace_format { TRACE_BY_NAME, TRACE_PAJE, TRACE_TI, TRACE_CHROME, TRACE_OTF2 };
enum buffering { BUFFERING_UNLIMITED, BUFFERING_ZERO };
enum polling_style { POLL_ADAPTIVE, POLL_SLEEPING };

struct ib_factors {
    double receiving, sending, crowding;
};

#define FIELD_NAME const char *
#define FIELD_FLAG bool
#define FIELD_CHOICE(words) int
#define FIELD_COUNT(lowest, highest) int
#define FIELD_COUNT_OR_AUTO(lowest, highest) int /* 0 for auto */
#define FIELD_FACTORS struct size_table
#define FIELD_FACTORS_OR_SAME struct size_table /* no rows for same */
#define FIELD_IB_FACTORS struct ib_factors
#define FIELD_COSTS struct size_table
#define FIELD_BYTES double
#define FIELD_BYTES_OR_AUTO double
#define FIELD_SECONDS double
#define FIELD_PRECISION double
#define FIELD_FRACTION double
#define FIELD_BANDWIDTH double
#define FIELD_SPEED_OR_AUTO double
#define FIELD_NUMBER_OR_NONE double
#define INERT(key, values, reason)
#define UNAVAILABLE(key, missing)

enum option_index {
#define OPTION(field, kind, key, default_text, help) OPTION_##field,
#include "base/options.def"
#undef OPTION
    OPTION_COUNT
};

struct config {
#define OPTION(field, kind, key, default_text, help) FIELD_##kind field;
#include "base/options.def"
#undef OPTION
    char *texts[OPTION_COUNT];   /* each value as it was written; null until it is set */
    bool is_given[OPTION_COUNT]; /* by the user, and not by a preset or a default */
};

#undef INERT
#undef UNAVAILABLE

/* Start from all zeros, apply the user's settings, then call config_complete() once.
 * The last setting of a key wins. */
bool config_set(struct config *config, const char *key, const char *value, struct diag *diag);
/* For a key that was typed as a flag, which a message must then name. */
bool config_set_as(struct config *config, const char *key, const char *typed_as, const char *value,
                   struct diag *diag);
/* Applies "key:value" pairs that are separated by blanks or commas. */
bool config_apply(struct config *config, const char *settings, struct diag *diag);
/* Fills in what the user left unset: from the preset, then the network model, then the defaults. */
bool config_complete(struct config *config, const char *preset, struct diag *diag);
/* Completes it again, with `count` pairs of a key and a value under the user's settings and over
 * the preset. Pointers into it do not survive. */
bool config_underlay(struct config *config, const char *const *pairs, size_t count,
                     const char *preset, struct diag *diag);
void config_destroy(struct config *config);

/* The value, as it was written, of a key that exists. */
const char *config_text(const struct config *config, const char *key);

struct option_help {
    const char *keys, *default_text, *help; /* no default: the network model decides */
};

struct option_help config_help(enum option_index option);
const struct value_kind *config_kind(enum option_index option);
/* The typed value. */
const void *config_field(const struct config *config, enum option_index option);
