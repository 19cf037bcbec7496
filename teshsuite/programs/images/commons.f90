! Large common blocks and modules, and the constants that MPI knows by their addresses. With an
! argument, rank 1 makes the runtime print a backtrace of its own.
module fields
  integer, target :: field(200000) = 0
  integer, pointer :: first => field(1)
end module

program commons
  use fields
  implicit none
  include 'mpif.h'
  integer :: grid(200000), rank, ranks, block, error
  integer(MPI_ADDRESS_KIND) :: address(1), lowest
  common /large/ grid

  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, error)
  if (any(grid /= 0) .or. any(field /= 0)) error stop 1
  grid = rank
  first = rank + 1
  if (command_argument_count() > 0 .and. rank == 1) error stop 2 ! stop

  call MPI_Allreduce(MPI_IN_PLACE, field, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, error)
  if (field(1) /= ranks * (ranks + 1) / 2) error stop 3

  call MPI_Get_address(grid, address(1), error)
  call MPI_Type_create_hindexed(1, [1], address, MPI_INTEGER, block, error)
  call MPI_Type_commit(block, error)
  call MPI_Sendrecv(rank, 1, MPI_INTEGER, mod(rank + 1, ranks), 9, MPI_BOTTOM, 1, block, &
                    MPI_ANY_SOURCE, 9, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
  if (grid(1) /= mod(rank + ranks - 1, ranks) .or. any(grid(2:) /= rank)) error stop 4
  if (any(MPI_STATUS_IGNORE /= 0)) error stop 5

  lowest = address(1)
  call MPI_Bcast(lowest, 1, MPI_AINT, 0, MPI_COMM_WORLD, error)
  if (rank == 1) print '(a)', merge('shared', 'images', lowest == address(1))
  call MPI_Finalize(error)
end program
