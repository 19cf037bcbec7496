// MPICH's C++ bindings, with each kind of callback that they pass through the C library.
#include "check.h"

static int copies, deletions, errors_seen;

static void multiply(const void *in, void *inout, int count, const MPI::Datatype &type)
{
    CHECK(type == MPI::INT);
    for (int i = 0; i < count; i++)
        static_cast<int *>(inout)[i] *= static_cast<const int *>(in)[i];
}

static int copy_next(const MPI::Comm &comm, int, void *state, void *in, void *out, bool &flag)
{
    CHECK(comm.Get_size() == 4 && state == &copies);
    copies++;
    *static_cast<char **>(out) = static_cast<char *>(in) + 1;
    flag = true;
    return MPI::SUCCESS;
}

static int count_deletion(MPI::Comm &comm, int, void *value, void *state)
{
    CHECK(comm.Get_size() == 4 && *static_cast<char *>(value) == 'b' && state == &copies);
    deletions++;
    return MPI::SUCCESS;
}

static void count_error(MPI::Comm &comm, int *error, ...)
{
    CHECK(comm == MPI::COMM_WORLD && MPI::Get_error_class(*error) == MPI::ERR_RANK);
    errors_seen++;
}

int main(int argc, char **argv)
{
    MPI::Init(argc, argv);
    MPI::Intracomm &world = MPI::COMM_WORLD;
    int factor = world.Get_rank() + 1;
    int product = 0;
    MPI::Op op;
    op.Init(multiply, true);
    world.Allreduce(&factor, &product, 1, MPI::INT, op);
    CHECK(product == 24);
    op.Free();

    static char letters[] = "ab";
    int key = MPI::Comm::Create_keyval(copy_next, count_deletion, &copies);
    world.Set_attr(key, letters);
    MPI::Intracomm duplicate = world.Dup();
    char *value = nullptr;
    CHECK(duplicate.Get_attr(key, &value) && value == letters + 1);
    duplicate.Free();
    CHECK(copies == 1 && deletions == 1);
    letters[0] = 'b';
    world.Delete_attr(key);

    world.Set_errhandler(MPI::ERRORS_THROW_EXCEPTIONS);
    int thrown = MPI::SUCCESS;
    try {
        world.Send(&factor, 1, MPI::INT, 4, 0);
    } catch (MPI::Exception &exception) {
        thrown = exception.Get_error_class();
    }
    CHECK(thrown == MPI::ERR_RANK);

    world.Set_errhandler(MPI::Comm::Create_errhandler(count_error));
    world.Send(&factor, 1, MPI::INT, 4, 0);
    CHECK(errors_seen == 1);
    return finish();
}
