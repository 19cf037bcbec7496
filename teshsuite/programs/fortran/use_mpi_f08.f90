! `use mpi_f08` on 2 ranks: array sections in every kind of call, keywords, large counts, C pointers.
module conversions
  use mpi_f08
  use, intrinsic :: iso_c_binding
  implicit none
contains
  ! In the file, an integer is negated and has the state added.
  subroutine negate(userbuf, datatype, count, filebuf, position, state, error)
    type(c_ptr), value :: userbuf, filebuf
    type(MPI_Datatype) :: datatype
    integer :: count, error
    integer(MPI_OFFSET_KIND) :: position
    integer(MPI_ADDRESS_KIND) :: state
    integer, pointer :: user(:), file(:)
    call c_f_pointer(userbuf, user, [position + count])
    call c_f_pointer(filebuf, file, [count])
    file = int(state) - user(position + 1:)
    error = merge(MPI_SUCCESS, MPI_ERR_TYPE, datatype == MPI_INTEGER)
  end subroutine

  subroutine file_extent(datatype, extent, state, error)
    type(MPI_Datatype) :: datatype
    integer(MPI_ADDRESS_KIND) :: extent, state
    integer :: error
    extent = 4
    error = merge(MPI_SUCCESS, MPI_ERR_TYPE, datatype == MPI_INTEGER .and. state == 100)
  end subroutine
end module

program use_mpi_f08
  use conversions
  implicit none
  integer :: rank, peer, i
  integer, asynchronous :: mine(4, 6), got(4, 6) ! a main program's are static, so they are swapped
  integer :: theirs(4, 6), expected(4, 6)
  type(MPI_Request) :: requests(2)
  type(MPI_Status) :: status

  call MPI_Init()
  call MPI_Comm_rank(comm=MPI_COMM_WORLD, rank=rank)
  peer = 1 - rank
  mine = reshape([(100 * rank + i, i=1, 24)], shape(mine))
  theirs = mine + 100 * (peer - rank)

  call reset()
  call MPI_Sendrecv(mine(2, :), 6, MPI_INTEGER, peer, 0, got(1:4:3, 6:1:-2), 6, MPI_INTEGER, peer, 0, &
                    MPI_COMM_WORLD, status)
  expected(1:4:3, 6:1:-2) = reshape(theirs(2, :), [2, 3])
  call verify('a blocking call')
  call check(status%MPI_SOURCE == peer, 'a status')

  call MPI_Irecv(got(1:4:3, 6:1:-2), 6, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, requests(1))
  call MPI_Isend(mine(2, :), 5_MPI_COUNT_KIND, MPI_INTEGER, peer, 0, MPI_COMM_WORLD, requests(2))
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
  expected(1:4:3, 6:1:-2) = reshape(theirs(2, :5), [2, 3], pad=[0])
  call verify('a nonblocking call, on a part of the section')
  call check(all(requests == MPI_REQUEST_NULL), 'comparing handles')

  call test_derived_type()
  call test_collectives()
  call test_window()
  call test_representation()
  call finish()
contains
  subroutine reset()
    got = 0
    expected = 0
  end subroutine

  subroutine verify(what)
    character(*), intent(in) :: what
    call check(all(got == expected), what)
    call reset()
  end subroutine

  subroutine test_derived_type()
    type(MPI_Datatype) :: every_other
    call MPI_Type_vector(3, 1, 2, MPI_INTEGER, every_other)
    call MPI_Type_commit(every_other)
    call MPI_Irecv(got(3, :), 1, every_other, peer, 0, MPI_COMM_WORLD, requests(1))
    call MPI_Send(mine, 3, MPI_INTEGER, peer, 0, MPI_COMM_WORLD)
    call MPI_Wait(requests(1), MPI_STATUS_IGNORE)
    expected(3, 1:5:2) = theirs(1:3, 1)
    call verify('a datatype with gaps, on a section')
  end subroutine

  subroutine test_collectives()
    call MPI_Iallreduce(mine(1, 1:4), got(:, 2), 4, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, requests(1))
    call MPI_Iallgather(mine(:3, 1), 3, MPI_INTEGER, got(1:2, 4:6), 3, MPI_INTEGER, MPI_COMM_WORLD, requests(2))
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE)
    expected(:, 2) = mine(1, 1:4) + theirs(1, 1:4)
    expected(1:2, 4:6) = reshape([1, 2, 3, 101, 102, 103], [2, 3])
    call verify('nonblocking collectives')

    call MPI_Allreduce_init(MPI_IN_PLACE, got(4, :), 6, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, &
                            requests(1))
    do i = 1, 2
      got(4, :) = i * (rank + 1)
      call MPI_Start(requests(1))
      call MPI_Wait(requests(1), status)
      expected(4, :) = 3 * i
      call verify('a persistent collective')
    end do
    call MPI_Request_free(requests(1))
  end subroutine

  subroutine test_window()
    type(MPI_Win) :: window
    type(c_ptr) :: base
    integer, pointer :: shown(:)
    call MPI_Win_allocate(24_MPI_ADDRESS_KIND, 4, MPI_INFO_NULL, MPI_COMM_WORLD, base, window)
    call c_f_pointer(base, shown, [6])
    shown = 1000
    call MPI_Win_fence(0, window)
    call MPI_Accumulate(mine(3, :), 6, MPI_INTEGER, peer, 0_MPI_ADDRESS_KIND, 6, MPI_INTEGER, MPI_SUM, window)
    call MPI_Win_fence(0, window)
    call MPI_Get(got(2, :), 6, MPI_INTEGER, peer, 0_MPI_ADDRESS_KIND, 6, MPI_INTEGER, window)
    call MPI_Win_fence(0, window)
    expected(2, :) = 1000 + mine(3, :)
    call verify('one-sided calls')
    call MPI_Win_free(window)
  end subroutine

  subroutine test_representation()
    type(MPI_File) :: file
    call MPI_Register_datarep('negated', MPI_CONVERSION_FN_NULL, negate, file_extent, 100_MPI_ADDRESS_KIND)
    call MPI_File_open(MPI_COMM_WORLD, 'negated.dat', MPI_MODE_CREATE + MPI_MODE_RDWR + MPI_MODE_DELETE_ON_CLOSE, &
                       MPI_INFO_NULL, file)
    call MPI_File_set_view(file, 16_MPI_OFFSET_KIND * rank, MPI_INTEGER, MPI_INTEGER, 'negated', MPI_INFO_NULL)
    call MPI_File_write(file, mine(:, 1), 4, MPI_INTEGER, status)
    call MPI_File_read_at(file, 0_MPI_OFFSET_KIND, got(:, 1), 4, MPI_INTEGER, status)
    expected(:, 1) = 100 - mine(:, 1)
    call verify('a data representation')
    call MPI_File_close(file)
  end subroutine
end program
