// ranks: 2
// C++ clocks and sleeps follow MPI_Wtime, timed waits end, and thread-local objects are per rank.
#include "check.h"
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <future>
#include <string>
#include <thread>

using namespace std::chrono_literals;
using clock_type = std::chrono::steady_clock;

thread_local std::string label = "rank ";

static double seconds_since(clock_type::time_point start)
{
    return std::chrono::duration<double>(clock_type::now() - start).count();
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    label += std::to_string(rank);
    auto start = clock_type::now();
    double mpi_start = MPI_Wtime();
    if (rank == 0)
        std::this_thread::sleep_for(1500ms);
    meet();
    CHECK(seconds_since(start) > 1.4 &&
          std::fabs(seconds_since(start) - (MPI_Wtime() - mpi_start)) < 0.1);
    CHECK(label == "rank " + std::to_string(rank));

    std::mutex mutex;
    std::condition_variable never;
    std::unique_lock<std::mutex> lock(mutex);
    start = clock_type::now();
    CHECK(!never.wait_for(lock, 20ms, [] { return false; }));
    CHECK(seconds_since(start) >= 0.02);

    auto answer = std::async(std::launch::async, [] {
        std::this_thread::sleep_for(20ms);
        return 42;
    });
    CHECK(answer.wait_for(20s) == std::future_status::ready && answer.get() == 42);
    return finish();
}
