/* What -set asks for: "ID.attribute=value" changes a platform, and "name=value" is a parameter of a
 * Lua one. An element is changed as text, before it is read, so the result is that of an edited
 * file. Single hosts and links of a cluster, which have no element, are changed afterwards. */
#pragma once

#include "platform/change.h"
#include "platform/platform.h"

/* All zeros is none. */
struct changes {
    VECTOR(struct change) list;
    text_list ids, parameters; /* those that exist, for messages */
};

/* The words must outlive the changes. */
bool changes_parse(struct changes *changes, const text_list *words, struct diag *diag);
void changes_destroy(struct changes *changes);

/* Edits the names and values of an element that takes the attributes of those two lists. Returns
 * the last change that applied, as typed, or null. */
const char *changes_apply(struct changes *changes, const char *element, const char *required,
                          const char *optional, text_list *attributes);
/* The value of a parameter whose default is `otherwise`, or null. The caller frees it. */
char *changes_parameter(struct changes *changes, const char *name, const char *otherwise);
/* For a platform that has been read: also refuses any change that found nothing to change. */
bool changes_finish(struct changes *changes, struct platform *platform, struct diag *diag);
