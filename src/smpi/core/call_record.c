#include "smpi/core/call_record.h"

#include "base/text.h"
#include "process/source_line.h"

#include <string.h>

bool call_record_next(const struct call_record *record, struct argument *argument)
{
    if (!record)
        return false;
    const char *label =
        argument->name ? argument->name + argument->name_length + 1 : record->labels;
    if (!*label)
        return false;
    const int64_t *values = (const int64_t *)(record + 1);
    *argument = (struct argument){.kind = (enum argument_kind)label[0],
                                  .name = label + 1,
                                  .name_length = (int)strcspn(label + 1, " "),
                                  .position = argument->position + 1,
                                  .value = values[argument->position],
                                  .previous_value = argument->value};
    return true;
}

bool call_record_find(const struct call_record *record, enum argument_kind kind,
                      struct argument *argument)
{
    for (*argument = (struct argument){0}; call_record_next(record, argument);)
        if (argument->kind == kind)
            return true;
    return false;
}

char *call_site_text(struct call_site site)
{
    char *text = text_copy(site.name ? site.name : "a call");
    if (site.caller)
        source_line_append_place(&text, source_line_at((uintptr_t)site.caller - 1));
    return text;
}
