// ranks: 3
// The environment, working directory, locale, rounding mode and id belong to one rank.
#include "check.h"
#include <fenv.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_environment(int rank)
{
    static char setting[] = "MAQUETTE_TEST_PUT=0";
    char own[] = {(char)('0' + rank), '\0'};
    strchr(setting, '=')[1] = own[0];
    for (int turn = 0; turn < 3; turn++) {
        if (turn == rank) {
            CHECK(!getenv("MAQUETTE_TEST_SET") && getenv("PATH"));
            CHECK(setenv("MAQUETTE_TEST_SET", own, 1) == 0 && putenv(setting) == 0);
            CHECK(rank != 1 || unsetenv("PATH") == 0);
        }
        meet();
    }
    const char *set = getenv("MAQUETTE_TEST_SET");
    const char *put = getenv("MAQUETTE_TEST_PUT");
    CHECK(set && put && strcmp(set, own) == 0 && strcmp(put, own) == 0);
    CHECK((getenv("PATH") == NULL) == (rank == 1));
}

static void check_directory(int rank)
{
    char first[4096];
    char now[4096];
    CHECK(getcwd(first, sizeof first));
    CHECK(rank == 0 || chdir(rank == 1 ? "/usr" : "/dev") == 0);
    umask(rank);
    meet();
    CHECK(getcwd(now, sizeof now));
    CHECK(strcmp(now, rank == 0 ? first : rank == 1 ? "/usr" : "/dev") == 0);
    CHECK(umask(0) == (mode_t)rank);
}

int main(int argc, char **argv)
{
    CHECK(fegetround() == FE_TONEAREST);
    fesetround(FE_DOWNWARD);
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    check_environment(rank);
    check_directory(rank);

    CHECK(rank != 1 || setlocale(LC_CTYPE, "C.UTF-8"));
    fesetround(rank == 2 ? FE_UPWARD : FE_TONEAREST);
    meet();
    volatile double tiny = 1e-30;
    CHECK((MB_CUR_MAX > 1) == (rank == 1));
    CHECK((1 + tiny > 1) == (rank == 2));
    fesetround(FE_TONEAREST);

    int ids[3];
    int id = getpid();
    MPI_Allgather(&id, 1, MPI_INT, ids, 1, MPI_INT, MPI_COMM_WORLD);
    CHECK(id > 0 && id == getpid() && ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2]);
    return finish();
}
