#include "smpi/api/fortran/conversions.h"

#include <string.h>

/* The linker wants them aligned as gfortran would, for any instruction set. */
#define COMMON_BLOCK __attribute__((aligned(64)))

struct special_buffers mpipriv1_ COMMON_BLOCK;
struct special_arrays mpipriv2_ COMMON_BLOCK;
struct special_words mpiprivc_ COMMON_BLOCK;
int mpifcmb5_ COMMON_BLOCK, mpifcmb9_ COMMON_BLOCK, mpifcmba_ COMMON_BLOCK;

int MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
MPI_Status MPIR_F08_MPI_STATUS_IGNORE_OBJ, MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
int MPICH_F08(unweighted), MPICH_F08(weights_empty), MPICH_F08(errcodes_ignore);
char MPICH_F08(argv_null), MPICH_F08(argvs_null);

MPI_Fint *MPI_F_STATUS_IGNORE = (MPI_Fint *)&mpipriv1_.status_ignore;
MPI_Fint *MPI_F_STATUSES_IGNORE = (MPI_Fint *)&mpipriv2_.statuses_ignore;
MPI_F08_status *MPI_F08_STATUS_IGNORE = (MPI_F08_status *)&mpipriv1_.status_ignore;
MPI_F08_status *MPI_F08_STATUSES_IGNORE = (MPI_F08_status *)&mpipriv2_.statuses_ignore;

static void *zeroed(text_list *temporaries, size_t count, size_t item_bytes)
{
    vector_push(temporaries, memory_zeroed(count + 1, item_bytes));
    return vector_last(temporaries);
}

void fortran_count_from_one(int *indices, const int *count, int error)
{
    for (int i = 0; (error == MPI_SUCCESS || error == MPI_ERR_IN_STATUS) && i < *count; i++)
        indices[i]++;
}

MPI_Aint *fortran_widen(text_list *temporaries, const int *integers, int count)
{
    MPI_Aint *addresses = zeroed(temporaries, (size_t)max_int64(count, 0), sizeof *addresses);
    for (int i = 0; i < count; i++)
        addresses[i] = integers[i];
    return addresses;
}

static size_t trimmed_length(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length;
}

char *fortran_text(text_list *temporaries, const char *text, size_t length)
{
    length = trimmed_length(text, length);
    return memcpy(zeroed(temporaries, length, 1), text, length);
}

char *fortran_word(text_list *temporaries, const char *text, size_t length)
{
    char *word = fortran_text(temporaries, text, length);
    return word + strspn(word, " ");
}

static char **spaced_words(text_list *temporaries, const char *words, size_t length, size_t spacing,
                           size_t count)
{
    char **list = zeroed(temporaries, count, sizeof *list);
    for (size_t i = 0; i < count; i++)
        list[i] = fortran_word(temporaries, words + i * spacing, length);
    return list;
}

static char **words_until_blank(text_list *temporaries, const char *words, size_t length,
                                size_t spacing)
{
    size_t count = 0;
    while (trimmed_length(words + count * spacing, length) > 0)
        count++;
    return spaced_words(temporaries, words, length, spacing, count);
}

char **fortran_words(text_list *temporaries, const char *words, size_t length, int count)
{
    return spaced_words(temporaries, words, length, length, (size_t)max_int64(count, 0));
}

char **fortran_argv(text_list *temporaries, const char *words, size_t length)
{
    bool is_null = fortran_is(words, &mpiprivc_.argv_null) || words == &MPICH_F08(argv_null);
    return is_null ? NULL : words_until_blank(temporaries, words, length, length);
}

/* A command's words are a row of the array, which is stored by columns. */
char ***fortran_argvs(text_list *temporaries, const char *words, size_t length, int count)
{
    if (fortran_is(words, &mpiprivc_.argvs_null) || words == &MPICH_F08(argvs_null) || count <= 0)
        return NULL;
    char ***lists = zeroed(temporaries, (size_t)count, sizeof *lists);
    for (size_t i = 0; i < (size_t)count; i++)
        lists[i] =
            words_until_blank(temporaries, words + i * length, length, (size_t)count * length);
    return lists;
}

char *fortran_text_room(text_list *temporaries, const char *text, size_t length)
{
    return memcpy(zeroed(temporaries, length + MPI_MAX_LIBRARY_VERSION_STRING, 1), text, length);
}

void fortran_store_text(char *text, size_t length, const char *from)
{
    size_t used = strnlen(from, length);
    memcpy(text, from, used);
    memset(text + used, ' ', length - used);
}
