/* Builds a platform from nested elements, whatever syntax they were written in. */
#pragma once

#include "base/text.h"
#include "platform/platform.h"

/* Set `platform`, and zero the rest. */
struct builder {
    struct platform *platform;
    VECTOR(const struct element_rule *) open;
};

bool builder_open(struct builder *builder, const struct element *element);
void builder_close(struct builder *builder);
void builder_destroy(struct builder *builder);
