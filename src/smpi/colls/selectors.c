/* The rule files that come with Maquette. The build turns each into a list of bytes. */
#include "smpi/colls/rules.h"

static const char mpich4[] = {
#include "mpich4.rules.inc"
};
static const char simgrid_default[] = {
#include "default.rules.inc"
};
static const char mpich[] = {
#include "mpich.rules.inc"
};
static const char ompi[] = {
#include "ompi.rules.inc"
};
static const char mvapich2[] = {
#include "mvapich2.rules.inc"
};
static const char impi[] = {
#include "impi.rules.inc"
};

const struct selector_source selector_sources[BUILTIN_SELECTORS] = {
    {"mpich4", "what MPICH 4.0.2 chooses", mpich4},
    {"default", "what SimGrid chooses by default", simgrid_default},
    {"mpich", "SimGrid's imitation of an older MPICH", mpich},
    {"ompi", "SimGrid's imitation of Open MPI", ompi},
    {"mvapich2", "SimGrid's imitation of MVAPICH2", mvapich2},
    {"impi", "SimGrid's imitation of Intel MPI", impi},
};

enum builtin_selector selector_find(const char *name)
{
    enum builtin_selector selector = 0;
    while (selector < BUILTIN_SELECTORS && !text_equals(selector_sources[selector].name, name))
        selector++;
    return selector;
}
