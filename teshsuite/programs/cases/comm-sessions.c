// ranks: 5
// Sessions before MPI_Init and after MPI_Finalize; hints, and the constructors that take them.
#include "check.h"
#include <string.h>

static void expect_hint(MPI_Info info, const char *key, const char *expected)
{
    char value[64];
    int length = sizeof value, found = 0;
    MPI_Info_get_string(info, key, &length, value, &found);
    CHECK(expected ? found && strcmp(value, expected) == 0 : !found);
    MPI_Info_free(&info);
}

static MPI_Info hints_of(MPI_Comm comm)
{
    MPI_Info info;
    MPI_Comm_get_info(comm, &info);
    return info;
}

static int sum_of(int value, MPI_Comm comm)
{
    int sum = -1;
    MPI_Allreduce(&value, &sum, 1, MPI_INT, MPI_SUM, comm);
    MPI_Comm_free(&comm);
    return sum;
}

static void use_a_session(void)
{
    MPI_Session session;
    MPI_Info info;
    MPI_Group world, halves[2];
    MPI_Comm comm;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session);
    char name[7];
    int length = sizeof name, rank = -1;
    MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, &length, name);
    CHECK(strcmp(name, "mpi://") == 0 && length == sizeof "mpi://WORLD");
    MPI_Session_get_pset_info(session, "mpi://WORLD", &info);
    expect_hint(info, "mpi_size", "5");
    CHECK(MPI_Group_from_session_pset(session, "mpi://none", &world) == MPI_ERR_ARG);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &world);
    MPI_Group_rank(world, &rank);

    MPI_Comm_create_from_group(world, "all", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
    CHECK(MPI_Send(&rank, 1, MPI_INT, 5, 0, comm) == MPI_ERR_RANK);
    CHECK(sum_of(rank, comm) == 10);
    int odd = rank % 2;
    MPI_Group_incl(world, 3, (int[]){4, 2, 0}, &halves[0]);
    MPI_Group_difference(world, halves[0], &halves[1]);
    MPI_Intercomm_create_from_groups(halves[odd], odd ? 0 : 2, halves[!odd], odd ? 2 : 0, "halves",
                                     MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    CHECK(sum_of(rank, comm) == (odd ? 6 : 4));
    MPI_Session_finalize(&session);
    CHECK(session == MPI_SESSION_NULL);
}

static void check_duplicates(void)
{
    MPI_Info info;
    MPI_Comm hinted, plain;
    MPI_Request request;
    MPI_Info_create(&info);
    MPI_Info_set(info, "mpi_assert_no_any_tag", "true");
    MPI_Info_set(info, "colour", "blue");
    // Rank 0 cannot reach its call before rank 1 has returned from its own.
    if (world_rank() == 0)
        MPI_Recv(NULL, 0, MPI_INT, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Comm_idup_with_info(MPI_COMM_WORLD, info, &hinted, &request);
    if (world_rank() == 1)
        MPI_Ssend(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Info_free(&info);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    expect_hint(hints_of(hinted), "mpi_assert_no_any_tag", "true");
    expect_hint(hints_of(hinted), "colour", NULL);
    MPI_Comm_dup(hinted, &plain);
    expect_hint(hints_of(plain), "mpi_assert_no_any_tag", "false");
    CHECK(sum_of(1, hinted) == 5 && sum_of(2, plain) == 10);
}

static void check_hardware(void)
{
    MPI_Info info;
    MPI_Comm shared, guided, unguided;
    int result = -1;
    MPI_Info_create(&info);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_HW_GUIDED, 0, info, &guided);
    CHECK(guided == MPI_COMM_NULL);
    MPI_Info_set(info, "mpi_hw_resource_type", "mpi_shared_memory");
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_HW_GUIDED, 0, info, &guided);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &shared);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_HW_UNGUIDED, 0, info, &unguided);
    expect_hint(info, "mpi_hw_resource_type", "Machine");
    MPI_Comm_compare(shared, guided, &result);
    CHECK(result == MPI_CONGRUENT);
    MPI_Comm_compare(shared, unguided, &result);
    CHECK(result == MPI_CONGRUENT);
    MPI_Comm_split_type(shared, MPI_COMM_TYPE_HW_UNGUIDED, 0, MPI_INFO_NULL, &unguided);
    CHECK(sum_of(1, shared) == 1 ? unguided == MPI_COMM_NULL : sum_of(1, unguided) == 1);
}

int main(int argc, char **argv)
{
    int flag = 1;
    use_a_session();
    MPI_Initialized(&flag);
    CHECK(!flag);
    MPI_Init(&argc, &argv);
    use_a_session();
    check_duplicates();
    check_hardware();
    int error = finish();
    use_a_session();
    return error;
}
