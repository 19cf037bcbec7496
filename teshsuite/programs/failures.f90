! usage: failures HOW   The comments name the lines that the reports must give.
program failures
    use mpi
    implicit none
    integer :: rank, value, error
    integer, pointer, volatile :: nowhere => null()
    character(len=8) :: how
    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
    call get_command_argument(1, how)
    if (how == 'segv' .and. rank == 1) nowhere = 1 ! segv
    if (rank == 0) call MPI_Send(rank, 1, MPI_INTEGER, 1, 8, MPI_COMM_WORLD, error) ! send
    if (rank == 1) call MPI_Recv(value, 1, MPI_INTEGER, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error) ! receive
    call MPI_Finalize(error)
end program
