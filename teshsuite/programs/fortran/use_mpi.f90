! `use mpi` on 3 ranks: callbacks, texts, logicals, and the handles that C has in another form.
module callbacks
  use mpi
  implicit none
  integer :: last_error = 0, last_handle = 0, deletions = 0, own_rank
contains
  subroutine multiply(in, inout, count, datatype)
    integer :: count, datatype, in(count), inout(count)
    call check(datatype == MPI_INTEGER, 'an operation is told its datatype')
    inout = in * inout
  end subroutine

  subroutine add_state(comm, key, state, in, out, flag, error)
    integer :: comm, key, error
    integer(MPI_ADDRESS_KIND) :: state, in, out
    logical :: flag
    out = in + state
    flag = comm == MPI_COMM_WORLD .and. key /= MPI_KEYVAL_INVALID
    error = MPI_SUCCESS
  end subroutine

  subroutine count_deletion(comm, key, value, state, error)
    integer :: comm, key, error
    integer(MPI_ADDRESS_KIND) :: value, state
    if (comm /= MPI_COMM_WORLD .and. key /= 0 .and. value == 2_8**40 + state) deletions = deletions + 1
    error = MPI_SUCCESS
  end subroutine

  subroutine note_error(handle, error)
    integer :: handle, error, ignored
    last_handle = handle
    call MPI_Error_class(error, last_error, ignored)
  end subroutine

  subroutine query(state, status, error)
    integer(MPI_ADDRESS_KIND) :: state
    integer :: status(MPI_STATUS_SIZE), error
    call MPI_Status_set_cancelled(status, .false., error)
    call MPI_Status_set_elements(status, MPI_INTEGER, int(state), error)
  end subroutine

  subroutine release(state, error)
    integer(MPI_ADDRESS_KIND) :: state
    integer :: error
    deletions = deletions + int(state)
    error = MPI_SUCCESS
  end subroutine
end module

program use_mpi
  use callbacks
  implicit none
  integer :: error
  call MPI_Init(error)
  call MPI_Comm_rank(MPI_COMM_WORLD, own_rank, error)
  call test_callbacks()
  call test_loose_arguments()
  call test_texts()
  call test_topologies()
  call test_files()
  call finish()
contains
  subroutine test_callbacks()
    integer :: op, product, key, copy, handler, request, status(MPI_STATUS_SIZE), count
    integer(MPI_ADDRESS_KIND) :: value, state
    logical :: flag
    call MPI_Op_create(multiply, .true., op, error)
    call MPI_Allreduce(own_rank + 2, product, 1, MPI_INTEGER, op, MPI_COMM_WORLD, error)
    call check(product == 24, 'an operation')

    call MPI_Comm_create_keyval(add_state, count_deletion, key, 7_8, error)
    call MPI_Comm_set_attr(MPI_COMM_WORLD, key, 2_8**40, error)
    call MPI_Comm_dup(MPI_COMM_WORLD, copy, error)
    call MPI_Comm_get_attr(copy, key, value, flag, error)
    call check(flag .and. value == 2_8**40 + 7, 'an attribute is copied')
    call MPI_Comm_create_errhandler(note_error, handler, error)
    call MPI_Comm_set_errhandler(copy, handler, error)
    call MPI_Send(key, 1, MPI_INTEGER, 3, 0, copy, error)
    call check(error /= MPI_SUCCESS .and. last_error == MPI_ERR_RANK .and. last_handle == copy, 'a handler')
    call MPI_Comm_free(copy, error)
    call check(deletions == 1 .and. own_rank < 3, 'an attribute is deleted')

    state = 5
    call MPI_Grequest_start(query, release, release, state, request, error)
    call MPI_Grequest_complete(request, error)
    call MPI_Wait(request, status, error)
    call MPI_Get_count(status, MPI_INTEGER, count, error)
    call check(count == 5 .and. deletions == 6, 'a generalised request')
    call MPI_Sizeof(value, count, error)
    call check(count == 8, 'MPI_Sizeof')
  end subroutine

  subroutine test_loose_arguments()
    integer :: values(3)
    values = 10 * own_rank + [0, 1, 2]
    call MPI_Alltoallv(MPI_IN_PLACE, 0, 0, MPI_DATATYPE_NULL, values, [1, 1, 1], [0, 1, 2], [MPI_INTEGER], &
                       MPI_COMM_WORLD, error)
    call check(all(values == own_rank + [0, 10, 20]), 'a scalar for an array, and the reverse')
  end subroutine

  subroutine test_texts()
    character(MPI_MAX_OBJECT_NAME) :: name
    character(8) :: value
    integer :: info, length
    logical :: flag
    name = repeat('x', len(name))
    call MPI_Comm_set_name(MPI_COMM_SELF, ' me   ', error)
    call MPI_Comm_get_name(MPI_COMM_SELF, name, length, error)
    call check(name == ' me' .and. length == 3, 'a name keeps its first blank, and is padded')
    call MPI_Info_create(info, error)
    call MPI_Info_set(info, '  colour ', ' deep blue ', error)
    call MPI_Info_get(info, 'colour', len(value), value, flag, error)
    call check(flag .and. value == 'deep blu', 'a value is trimmed, and cut')
    call MPI_Info_get(info, 'shape', len(value), value, flag, error)
    call check(.not. flag .and. value == 'deep blu', 'a missing value changes nothing')
  end subroutine

  subroutine test_topologies()
    integer :: grid, graph, dims(2), coords(2), ins, outs
    logical :: periods(2), is_weighted
    call MPI_Cart_create(MPI_COMM_WORLD, 2, [3, 1], [.false., .true.], .false., grid, error)
    call MPI_Cart_get(grid, 2, dims, periods, coords, error)
    call check(all(periods .eqv. [.false., .true.]) .and. coords(1) == own_rank, 'periods')
    call MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, [own_rank], MPI_UNWEIGHTED, 1, [own_rank], &
                                        MPI_UNWEIGHTED, MPI_INFO_NULL, .false., graph, error)
    call MPI_Dist_graph_neighbors_count(graph, ins, outs, is_weighted, error)
    call check(.not. is_weighted, 'MPI_UNWEIGHTED')
  end subroutine

  subroutine test_files()
    integer :: file, handler, ranks(3)
    call MPI_File_open(MPI_COMM_WORLD, 'ranks.dat  ', MPI_MODE_CREATE + MPI_MODE_RDWR + MPI_MODE_DELETE_ON_CLOSE, &
                       MPI_INFO_NULL, file, error)
    call MPI_File_write_at_all(file, 4_8 * own_rank, own_rank, 1, MPI_INTEGER, MPI_STATUS_IGNORE, error)
    call MPI_Barrier(MPI_COMM_WORLD, error)
    call MPI_File_read_at(file, 0_8, ranks, 3, MPI_INTEGER, MPI_STATUS_IGNORE, error)
    call check(all(ranks == [0, 1, 2]), 'a file')
    call MPI_File_create_errhandler(note_error, handler, error)
    call MPI_File_set_errhandler(file, handler, error)
    call MPI_File_call_errhandler(file, MPI_ERR_IO, error)
    call check(last_handle == file .and. last_error == MPI_ERR_IO, 'the handler of a file')
    call MPI_File_close(file, error)
    call check(file == MPI_FILE_NULL, 'a closed file')
  end subroutine
end program
