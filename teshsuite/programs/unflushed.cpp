// Leaves text in C++'s own buffers, then rank 1 throws.
#include "check.h"
#include <iostream>
#include <stdexcept>

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char **argv)
{
    std::ios::sync_with_stdio(false);
    MPI_Init(&argc, &argv);
    std::cout << "rank " << world_rank() << " was here\n";
    meet();
    if (world_rank() == 1)
        throw std::runtime_error("on purpose");
    return finish();
}
