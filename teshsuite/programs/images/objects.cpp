// Exceptions, virtual calls and static objects, in a program with large globals.
#include "way.h"

#include <iostream>
#include <stdexcept>
#include <vector>

namespace
{
int grid[1 << 18];

struct Reader {
    virtual int read() const = 0;
    virtual ~Reader() = default;
};

struct GridReader : Reader {
    int read() const override
    {
        return grid[1];
    }
    ~GridReader() override
    {
        grid[2]++;
    }
} static_reader;

const Reader *volatile reader = &static_reader;

[[gnu::noinline]] void throw_after_meeting()
{
    GridReader unwound;
    meet();
    throw GridReader();
}
} // namespace

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    grid[1] = rank;
    int caught = 0;
    try {
        throw_after_meeting();
    } catch (const Reader &thrown) {
        meet();
        CHECK(thrown.read() == rank && grid[2] == 1);
        caught++;
    }
    try {
        grid[3] = std::vector<int>(1).at(static_cast<size_t>(argc)); // thrown by the library
    } catch (const std::out_of_range &) {
        caught++;
    }
    CHECK(caught == 2 && reader->read() == rank && dynamic_cast<const GridReader *>(reader));
    std::cout << std::flush;
    print_way(grid);
    return MPI_Finalize();
}
