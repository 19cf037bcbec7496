/* Named lists of option values. They are data: no code asks which one is in use. */
#pragma once

struct preset {
    const char *name;
    const char *settings; /* as after --cfg=; null for a name that is not available */
};

/* Both end with a null name. */
extern const struct preset default_presets[];
extern const struct preset network_models[];
