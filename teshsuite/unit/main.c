#include "unit.h"

static struct {
    const char *name;
    int (*run)(void);
} groups[64];
static size_t group_count;

void unit_register(const char *name, int (*run)(void))
{
    groups[group_count].name = name;
    groups[group_count++].run = run;
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 2 && i < group_count; i++)
        if (strcmp(groups[i].name, argv[1]) == 0)
            return groups[i].run() != 0;
    fputs("usage: unit-tests GROUP, the name of a test_*.c file\n", stderr);
    return 2;
}
