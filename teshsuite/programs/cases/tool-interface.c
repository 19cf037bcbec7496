// The options are MPI_T's control variables, and what does not exist is refused by the right code.
// ranks: 3
#include "check.h"

#include <string.h>

static MPI_T_cvar_handle open_variable(const char *name, MPI_Datatype expected, int *count)
{
    int index = -1;
    MPI_Datatype type = MPI_DATATYPE_NULL;
    MPI_T_cvar_handle handle = MPI_T_CVAR_HANDLE_NULL;
    CHECK(MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS);
    MPI_T_cvar_get_info(index, NULL, NULL, NULL, &type, NULL, NULL, NULL, NULL, NULL);
    CHECK(type == expected);
    CHECK(MPI_T_cvar_handle_alloc(index, NULL, &handle, count) == MPI_SUCCESS);
    return handle;
}

static void check_values(void)
{
    int count = 0;
    double bytes = 0;
    MPI_T_cvar_handle handle = open_variable("smpi/send-is-detached-thresh", MPI_DOUBLE, &count);
    CHECK(MPI_T_cvar_read(handle, &bytes) == MPI_SUCCESS && count == 1 && bytes == 65536);
    CHECK(MPI_T_cvar_write(handle, &bytes) == MPI_T_ERR_CVAR_SET_NEVER);
    MPI_T_cvar_handle stale = handle;
    CHECK(MPI_T_cvar_handle_free(&handle) == MPI_SUCCESS && handle == MPI_T_CVAR_HANDLE_NULL);
    CHECK(MPI_T_cvar_read(stale, &bytes) == MPI_T_ERR_INVALID_HANDLE);
    CHECK(MPI_T_cvar_read((MPI_T_cvar_handle)&bytes, &bytes) == MPI_T_ERR_INVALID_HANDLE);

    char text[16];
    MPI_T_cvar_read(open_variable("smpi/os", MPI_CHAR, &count), text);
    CHECK(count == 6 && strcmp(text, "0:0:0") == 0);
    CHECK(MPI_T_cvar_get_index("smpi/nothing", &count) == MPI_T_ERR_INVALID_NAME);
}

static void check_enumeration(void)
{
    int index = 0, count = 0, value = -1, item = -1, length = 5;
    char text[16];
    MPI_T_enum words = MPI_T_ENUM_NULL;
    MPI_T_cvar_get_index("smpi/errors-are-fatal", &index);
    MPI_T_cvar_get_info(index, text, &length, NULL, NULL, &words, NULL, NULL, NULL, NULL);
    CHECK(length == 5 && strcmp(text, "smpi") == 0);
    CHECK(MPI_T_enum_get_info(words, &count, NULL, &length) == MPI_SUCCESS && count == 2);
    CHECK(length == sizeof "smpi/errors-are-fatal");
    MPI_T_cvar_read(open_variable("smpi/errors-are-fatal", MPI_INT, &count), &value);
    MPI_T_enum_get_item(words, 1, &item, text, &(int){sizeof text});
    CHECK(item == value && strcmp(text, "yes") == 0);
    CHECK(MPI_T_enum_get_item(words, 2, &item, NULL, NULL) == MPI_T_ERR_INVALID_INDEX);
}

static void check_categories(void)
{
    int categories = 0, variables = 0, first[2] = {-1, -1}, index = -1;
    MPI_T_category_get_num(&categories);
    MPI_T_cvar_get_num(&variables);
    for (int i = 0; i < categories; i++) {
        int members = 0;
        MPI_T_category_get_info(i, NULL, NULL, NULL, NULL, &members, NULL, NULL);
        variables -= members;
    }
    CHECK(variables == 0);
    MPI_T_category_get_index("precision", &index);
    MPI_T_category_get_cvars(index, 1, first);
    MPI_T_cvar_get_index("precision/timing", &index);
    CHECK(first[0] == index && first[1] == -1);
    CHECK(MPI_T_category_get_cvars(categories, 1, first) == MPI_T_ERR_INVALID_INDEX);
}

static void check_sessions(void)
{
    int count = -1;
    MPI_T_pvar_session session = MPI_T_PVAR_SESSION_NULL;
    MPI_T_pvar_handle handle = MPI_T_PVAR_HANDLE_NULL;
    CHECK(MPI_T_pvar_get_num(&count) == MPI_SUCCESS && count == 0);
    CHECK(MPI_T_pvar_session_create(&session) == MPI_SUCCESS);
    CHECK(MPI_T_pvar_handle_alloc(session, 0, NULL, &handle, &count) == MPI_T_ERR_INVALID_INDEX);
    CHECK(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES) == MPI_SUCCESS);
    CHECK(MPI_T_pvar_start(session, handle) == MPI_T_ERR_INVALID_HANDLE);
    CHECK(MPI_T_pvar_session_free(&session) == MPI_SUCCESS);
    CHECK(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES) == MPI_T_ERR_INVALID_SESSION);
}

int main(void)
{
    int count = 0, level = 0;
    int before = MPI_T_cvar_get_num(&count);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &level);
    MPI_Init(NULL, NULL);
    CHECK(before == MPI_T_ERR_NOT_INITIALIZED);
    MPI_T_init_thread(MPI_THREAD_SINGLE, &level);
    CHECK(MPI_T_finalize() == MPI_SUCCESS);
    check_values();
    check_enumeration();
    check_categories();
    check_sessions();
    CHECK(MPI_T_finalize() == MPI_SUCCESS);
    CHECK(MPI_T_finalize() == MPI_T_ERR_NOT_INITIALIZED);
    return finish();
}
