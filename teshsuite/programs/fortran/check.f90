! Stops every rank, saying what failed, when a condition does not hold.
subroutine check(holds, what)
  implicit none
  logical, intent(in) :: holds
  character(*), intent(in) :: what
  if (holds) return
  write (0, '(2a)') 'failed: ', what
  error stop 1
end subroutine

! The end of a program whose checks have all held.
subroutine finish()
  use mpi
  implicit none
  integer :: rank, error
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  call MPI_Barrier(MPI_COMM_WORLD, error)
  call MPI_Finalize(error)
  if (rank == 0) print '(a)', 'ok'
end subroutine
