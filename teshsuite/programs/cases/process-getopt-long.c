// ranks: 3
// A scan that permutes its arguments and sets flags survives communication after every step.
#include "check.h"
#include <getopt.h>
#include <string.h>

static int verbose;

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    const struct option options[] = {
        {"size", required_argument, NULL, 's'}, {"verbose", no_argument, &verbose, 1}, {0}};
    char *words[] = {"program", "first",    "--verb", rank == 1 ? "-ba" : "-ab",
                     "second",  "--size=7", NULL};
    const int expected[] = {0, rank == 1 ? 'b' : 'a', rank == 1 ? 'a' : 'b', 's', -1};
    for (int step = 0; step < 5; step++) {
        CHECK(getopt_long(6, words, "ab", options, NULL) == expected[step]);
        CHECK(verbose == (step == 0));
        verbose = 0;
        meet();
        CHECK(step != 3 || strcmp(optarg, "7") == 0);
    }
    CHECK(optind == 4 && strcmp(words[4], "first") == 0 && strcmp(words[5], "second") == 0);
    return finish();
}
