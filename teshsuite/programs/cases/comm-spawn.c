// ranks: 2
// Spawned ranks have their own world, arguments, folder and globals, and can spawn in turn.
#include "check.h"
#include <string.h>
#include <unistd.h>

static int global = 5;
static char large[1 << 20];

static void be_a_child(int argc, char **argv, MPI_Comm parent)
{
    int *application = NULL, found = 0, parents = 0, sum = 0;
    char text[MPI_MAX_OBJECT_NAME];
    CHECK(global == 5 && large[1000] == 0);
    large[1000] = (char)(global = 10 + world_rank());
    MPI_Comm_get_name(parent, text, &found);
    CHECK(strcmp(text, "MPI_COMM_PARENT") == 0);
    MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &application, &found);
    MPI_Comm_remote_size(parent, &parents);
    if (argc == 1) {
        CHECK(world_size() == 1 && parents == 3 && *application == 0);
    } else {
        CHECK(world_size() == 3 && parents == 2 && *application == (world_rank() > 0));
        CHECK(*application ? argc == 3 && strcmp(argv[2], "b c") == 0 : strcmp(argv[1], "x") == 0);
        CHECK((getcwd(text, sizeof text) && strcmp(text, "/") == 0) == *application);
        MPI_Comm child;
        MPI_Comm_spawn(argv[0], MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &child,
                       MPI_ERRCODES_IGNORE);
        MPI_Allreduce(&global, &sum, 1, MPI_INT, MPI_SUM, child);
        CHECK(sum == 10);
        MPI_Comm_disconnect(&child);
    }
    MPI_Allreduce(&global, &sum, 1, MPI_INT, MPI_SUM, parent);
    CHECK(sum == (argc == 1 ? 10 + 11 + 12 : 2 * 7) && large[1000] == global);
    MPI_Comm_disconnect(&parent);
    MPI_Comm_get_parent(&parent);
    CHECK(parent == MPI_COMM_NULL);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm other;
    MPI_Comm_get_parent(&other);
    if (other != MPI_COMM_NULL) {
        be_a_child(argc, argv, other);
        return MPI_Finalize();
    }
    large[1000] = (char)(global = 7);
    int codes[3] = {-1, -1, -1}, sum = 0;
    MPI_Info infos[2] = {MPI_INFO_NULL};
    MPI_Info_create(&infos[1]);
    MPI_Info_set(infos[1], "wdir", "/");
    MPI_Comm_spawn_multiple(2, (char *[]){argv[0], argv[0]},
                            (char **[]){(char *[]){"x", NULL}, (char *[]){"a", "b c", NULL}},
                            (int[]){1, 2}, infos, 1, MPI_COMM_WORLD, &other, codes);
    CHECK(codes[0] == MPI_SUCCESS && codes[2] == MPI_SUCCESS);
    MPI_Allreduce(&global, &sum, 1, MPI_INT, MPI_SUM, other);
    CHECK(sum == 10 + 11 + 12 && world_size() == 2 && large[1000] == 7);
    MPI_Comm_disconnect(&other);

    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    CHECK(MPI_Comm_spawn("sh", MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other, codes) ==
          MPI_ERR_SPAWN);
    CHECK(other == MPI_COMM_NULL && (world_rank() > 0 || codes[0] == MPI_ERR_SPAWN));
    return finish();
}
