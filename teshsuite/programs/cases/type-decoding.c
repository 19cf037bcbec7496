// Decoding, names, Fortran's kinds, the sizes of external32, MPI-1's names and sizes past 2 GiB.
// ranks: 2
#include "check.h"

#include <stddef.h>
#include <string.h>

#define SAME(array, type, ...)                                                                     \
    (memcmp(array, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})) == 0)

static void check_contents(void)
{
    MPI_Datatype inner, outer, types[2];
    MPI_Type_create_subarray(2, (int[]){4, 6}, (int[]){2, 3}, (int[]){1, 0}, MPI_ORDER_C, MPI_INT,
                             &inner);
    MPI_Type_create_struct(2, (int[]){1, 0}, (MPI_Aint[]){8, -16},
                           (MPI_Datatype[]){inner, MPI_DOUBLE}, &outer);
    int counts[4], integers[8];
    MPI_Aint addresses[2];
    MPI_Type_get_envelope(outer, &counts[0], &counts[1], &counts[2], &counts[3]);
    CHECK(SAME(counts, int, 3, 2, 2, MPI_COMBINER_STRUCT));
    MPI_Type_get_contents(outer, 8, 2, 2, integers, addresses, types);
    CHECK(SAME(integers, int, 2, 1, 0) && SAME(addresses, MPI_Aint, 8, -16));
    CHECK(types[1] == MPI_DOUBLE);
    MPI_Type_free(&types[0]);
    CHECK(MPI_Type_commit(&inner) == MPI_SUCCESS); // the program's own reference has survived
    MPI_Type_free(&inner);

    CHECK(MPI_Type_get_contents(outer, 2, 2, 2, integers, addresses, types) == MPI_ERR_ARG);
    MPI_Type_get_contents(outer, 8, 2, 2, integers, addresses, types);
    MPI_Type_free(&outer);
    MPI_Type_get_contents(types[0], 8, 0, 1, integers, NULL, &inner);
    CHECK(SAME(integers, int, 2, 4, 6, 2, 3, 1, 0, MPI_ORDER_C) && inner == MPI_INT);
    MPI_Type_free(&types[0]);
    CHECK(MPI_Type_get_contents(MPI_INT, 8, 2, 2, integers, addresses, types) == MPI_ERR_TYPE);
}

static void check_large(void)
{
    const MPI_Count many = 5L << 30;
    MPI_Datatype type, element;
    MPI_Type_create_hvector_c(many, 2, -32, MPI_DOUBLE, &type);
    MPI_Count counts[4], large[3], size = 0, lb = 0, extent = 0;
    int combiner = 0, small = 0;
    MPI_Type_get_envelope_c(type, &counts[0], &counts[1], &counts[2], &counts[3], &combiner);
    CHECK(SAME(counts, MPI_Count, 0, 0, 3, 1) && combiner == MPI_COMBINER_HVECTOR);
    MPI_Type_get_contents_c(type, 0, 0, 3, 1, NULL, NULL, large, &element);
    CHECK(SAME(large, MPI_Count, many, 2, -32) && element == MPI_DOUBLE);
    CHECK(MPI_Type_get_envelope(type, &small, &small, &small, &combiner) != MPI_SUCCESS);
    MPI_Type_size(type, &small);
    MPI_Type_size_c(type, &size);
    MPI_Type_get_extent_c(type, &lb, &extent);
    CHECK(small == MPI_UNDEFINED && size == 16 * many && lb == 32 - 32 * many && extent == 16 - lb);

    MPI_Status status = {0};
    MPI_Status_set_elements_x(&status, type, 6 * many);
    MPI_Get_count(&status, type, &small);
    MPI_Get_elements_x(&status, type, &size);
    CHECK(small == 3 && size == 6 * many);
    MPI_Type_free(&type);
}

static int is_named(MPI_Datatype type, const char *expected)
{
    char name[MPI_MAX_OBJECT_NAME];
    int length = -1;
    MPI_Type_get_name(type, name, &length);
    return strcmp(name, expected) == 0 && length == (int)strlen(expected);
}

static void check_names(void)
{
    MPI_Datatype type;
    MPI_Type_dup(MPI_INT, &type);
    CHECK(is_named(type, ""));
    MPI_Type_set_name(type, "copy");
    if (world_rank() == 0)
        MPI_Type_set_name(MPI_INT, "whole");
    meet();
    CHECK(is_named(type, "copy") && is_named(MPI_INT, world_rank() == 0 ? "whole" : "MPI_INT"));
    MPI_Type_free(&type);
}

static void check_kinds(void)
{
    MPI_Datatype type, again;
    int integers[2];
    MPI_Type_create_f90_real(7, MPI_UNDEFINED, &type);
    MPI_Type_create_f90_real(7, MPI_UNDEFINED, &again);
    MPI_Type_get_contents(type, 2, 0, 0, integers, NULL, NULL);
    CHECK(type == again && SAME(integers, int, 7, MPI_UNDEFINED));
    double sum = 0.25;
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, type, MPI_SUM, MPI_COMM_WORLD);
    CHECK(sum == 0.5 && MPI_Type_free(&type) == MPI_ERR_TYPE);
    MPI_Type_create_f90_integer(5, &type);
    MPI_Type_size(type, integers);
    CHECK(integers[0] == 4 && MPI_Type_create_f90_complex(34, 1, &type) == MPI_ERR_ARG);
    CHECK(MPI_Type_match_size(MPI_TYPECLASS_REAL, 16, &type) == MPI_SUCCESS && type == MPI_REAL16);
    CHECK(MPI_Type_match_size(MPI_TYPECLASS_INTEGER, 3, &type) == MPI_ERR_ARG);
}

static void check_external(void)
{
    struct mixed {
        long whole;
        long double real;
        float pair[2];
    } in = {-2, -1.5L, {1, 2}}, out = {0};
    MPI_Datatype type;
    MPI_Type_create_struct(
        3, (int[]){1, 1, 1},
        (MPI_Aint[]){0, offsetof(struct mixed, real), offsetof(struct mixed, pair)},
        (MPI_Datatype[]){MPI_LONG, MPI_LONG_DOUBLE, MPI_C_FLOAT_COMPLEX}, &type);
    MPI_Type_commit(&type);
    unsigned char bytes[28];
    MPI_Aint size = 0, position = 0;
    MPI_Pack_external_size("external32", 1, type, &size);
    MPI_Pack_external("external32", &in, 1, type, bytes, sizeof bytes, &position);
    CHECK(size == 28 && position == 28);
    CHECK(SAME(bytes, unsigned char, 0xff, 0xff, 0xff, 0xfe, 0xbf, 0xff, 0x80, [20] = 0x3f, 0x80, 0,
               0, 0x40, 0, 0, 0));
    MPI_Unpack_external("external32", bytes, sizeof bytes, &(MPI_Aint){0}, &out, 1, type);
    CHECK(out.whole == -2 && out.real == -1.5L && out.pair[0] == 1 && out.pair[1] == 2);
    CHECK(MPI_Pack_external("external32", &in, 1, type, bytes, 27, &(MPI_Aint){0}) ==
          MPI_ERR_TRUNCATE);
    CHECK(MPI_Pack_external_size("native", 1, type, &size) == MPI_ERR_UNSUPPORTED_DATAREP);
    MPI_Type_free(&type);
}

// The standard's own example of the markers.
static void check_markers(void)
{
    MPI_Datatype one, two;
    MPI_Aint lb = 0, ub = 0, extent = 0;
    MPI_Type_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-3, 0, 6},
                    (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &one);
    MPI_Type_contiguous(2, one, &two);
    MPI_Type_lb(two, &lb);
    MPI_Type_ub(two, &ub);
    MPI_Type_extent(one, &extent);
    CHECK(lb == -3 && ub == 15 && extent == 9);
}

static void check_refusals(void)
{
    MPI_Datatype type;
    const int four[] = {4}, three[] = {3}, two[] = {2}, block[] = {MPI_DISTRIBUTE_BLOCK};
    const int order = MPI_ORDER_C;
    CHECK(MPI_Type_create_subarray(1, four, three, two, order, MPI_INT, &type) == MPI_ERR_ARG);
    CHECK(MPI_Type_create_subarray(0, four, two, two, order, MPI_INT, &type) == MPI_ERR_DIMS);
    CHECK(MPI_Type_create_subarray(1, four, two, two, 0, MPI_INT, &type) == MPI_ERR_ARG);
    CHECK(MPI_Type_create_darray(3, 0, 1, four, block, two, two, order, MPI_INT, &type) ==
          MPI_ERR_ARG);
    CHECK(MPI_Type_create_darray(2, 2, 1, four, block, two, two, order, MPI_INT, &type) ==
          MPI_ERR_RANK);
    CHECK(MPI_Type_create_darray(2, 0, 1, four, block, (int[]){1}, two, order, MPI_INT, &type) ==
          MPI_ERR_ARG);
    CHECK(MPI_Type_vector(1, -1, 1, MPI_INT, &type) == MPI_ERR_ARG);
    CHECK(MPI_Type_contiguous_c(1L << 62, MPI_INT, &type) == MPI_ERR_ARG);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    check_contents();
    check_large();
    check_names();
    check_kinds();
    check_external();
    check_markers();
    check_refusals();
    return finish();
}
