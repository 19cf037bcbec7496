// usage: library_user [NAME]   Uses library.c: opened by name, or else linked.
#include "check.h"
#include <dlfcn.h>

int library_count(int amount) __attribute__((weak));

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    int (*count)(int) = library_count;
    for (int turn = 2; turn >= 0; turn--) {
        if (turn == rank && argc > 1) {
            void *library = dlopen(argv[1], RTLD_LAZY | RTLD_DEEPBIND);
            CHECK(library && dlopen(argv[1], RTLD_NOW) == library);
            count = (int (*)(int))dlsym(library, "library_count");
        }
        if (turn == rank)
            CHECK(count && count(rank + 1) == 100000 + rank + 1);
        meet();
    }
    CHECK(count && count(10) == 101000 + rank + 11);
    meet();
    return MPI_Finalize();
}
