# A user's project, which knows nothing of Maquette.
cmake_minimum_required(VERSION 3.20)
project(User C CXX)
find_package(MPI 3.1 REQUIRED)

add_executable(in_c ../programs/cases/comm-groups.c)
target_link_libraries(in_c MPI::MPI_C)
add_executable(in_cxx ../programs/cases/lang-cxx-global-vector.cpp)
target_link_libraries(in_cxx MPI::MPI_CXX)
include_directories(../programs)
