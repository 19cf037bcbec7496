/* The program that smpirun starts for -replay. */
#include "smpi/api/replay.h"

int main(void)
{
    return smpi_replay_rank();
}
