// Attributes and their callbacks, info objects, added error codes, and stale handles.
// ranks: 3
#include "check.h"

#include <stdint.h>
#include <string.h>

static char deleted[16]; // the values whose callbacks have run, in order
static int refusal = MPI_SUCCESS;

static int note_deletion(int object, int key, void *value, void *state)
{
    (void)object, (void)key;
    CHECK(state == deleted);
    if (!refusal)
        strncat(deleted, value, 1);
    return refusal;
}

static int copy_next_letter(int object, int key, void *state, void *in, void *out, int *flag)
{
    (void)object, (void)key, (void)state;
    meet(); // the others run, and this rank's globals must come back
    *(char **)out = (char *)in + 1;
    *flag = 1;
    return refusal;
}

static void check_attributes(void)
{
    static char letters[] = "abcdef";
    int keys[3];
    char *value = NULL;
    int flag = 0;
    MPI_Comm_create_keyval(copy_next_letter, note_deletion, &keys[0], deleted);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &keys[1], deleted);
    MPI_Type_create_keyval(MPI_TYPE_DUP_FN, note_deletion, &keys[2], deleted);

    MPI_Comm first = MPI_COMM_NULL;
    MPI_Comm second = MPI_COMM_NULL;
    MPI_Comm_dup(MPI_COMM_WORLD, &first);
    MPI_Comm_set_attr(first, keys[0], &letters[5]);
    MPI_Attr_put(first, keys[0], &letters[0]);
    MPI_Comm_set_attr(first, keys[1], &letters[2]);
    CHECK(MPI_Comm_set_attr(first, keys[2], letters) == MPI_ERR_KEYVAL);
    CHECK(MPI_Comm_set_attr(first, MPI_TAG_UB, letters) == MPI_ERR_KEYVAL);
    MPI_Comm_dup(first, &second);
    CHECK(!MPI_Comm_get_attr(second, keys[0], &value, &flag) && flag && *value == 'b');
    CHECK(!MPI_Comm_get_attr(second, keys[1], &value, &flag) && !flag);
    MPI_Comm_free(&second);

    refusal = MPI_ERR_OTHER;
    CHECK(MPI_Comm_dup(first, &second) == MPI_ERR_OTHER && second == MPI_COMM_NULL);
    CHECK(MPI_Comm_free(&first) == MPI_ERR_OTHER && first != MPI_COMM_NULL);
    refusal = MPI_SUCCESS;
    MPI_Comm_free_keyval(&keys[0]); // its attribute lives on
    MPI_Comm_free(&first);
    CHECK(strcmp(deleted, "fbca") == 0);

    MPI_Datatype type = MPI_DATATYPE_NULL;
    MPI_Type_set_attr(MPI_INT, keys[2], &letters[world_rank()]);
    meet();
    MPI_Type_dup(MPI_INT, &type);
    CHECK(!MPI_Type_get_attr(type, keys[2], &value, &flag) && value == &letters[world_rank()]);
    MPI_Type_free(&type);
    CHECK(deleted[4] == letters[world_rank()]);

    deleted[0] = '\0';
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, note_deletion, &keys[0], deleted);
    MPI_Comm_set_attr(MPI_COMM_SELF, keys[1], &letters[3]);
    MPI_Comm_set_attr(MPI_COMM_SELF, keys[0], &letters[4]);
}

static void check_info(void)
{
    MPI_Info info = MPI_INFO_NULL;
    MPI_Info copy = MPI_INFO_NULL;
    char text[MPI_MAX_INFO_VAL + 2] = "";
    int flag = 0;
    int length = 3;
    MPI_Info_create(&info);
    MPI_Info_set(info, "one", "1");
    MPI_Info_set(info, "two", "2");
    MPI_Info_set(info, "three", "3");
    MPI_Info_set(info, "two", "second");
    MPI_Info_dup(info, &copy);
    MPI_Info_delete(info, "one");
    CHECK(MPI_Info_delete(info, "one") == MPI_ERR_INFO_NOKEY);
    CHECK(!MPI_Info_get_nthkey(info, 1, text) && strcmp(text, "three") == 0);
    CHECK(MPI_Info_get_nthkey(info, 2, text) == MPI_ERR_ARG);
    MPI_Info_get_string(copy, "two", &length, text, &flag);
    CHECK(flag && length == 7 && strcmp(text, "se") == 0);
    CHECK(!MPI_Info_get(copy, "two", 3, text, &flag) && strcmp(text, "sec") == 0);
    CHECK(!MPI_Info_get(MPI_INFO_ENV, "maxprocs", 9, text, &flag) && strcmp(text, "3") == 0);
    memset(text, 'x', MPI_MAX_INFO_VAL + 1);
    CHECK(MPI_Info_set(info, text, "1") == MPI_ERR_INFO_KEY);
    CHECK(MPI_Info_set(info, "long", text) == MPI_ERR_INFO_VALUE);
    MPI_Info_free(&info);
    MPI_Info_free(&copy);
}

static void check_added_codes(void)
{
    int class = 0;
    int code = 0;
    int found = 0;
    int *last = NULL;
    char text[MPI_MAX_ERROR_STRING];
    MPI_Add_error_class(&class);
    MPI_Add_error_code(class, &code);
    MPI_Add_error_string(code, world_rank() ? "theirs" : "mine");
    meet();
    CHECK(!MPI_Error_class(code, &found) && found == class);
    CHECK(!MPI_Error_string(code, text, &found) && !strcmp(text, world_rank() ? "theirs" : "mine"));
    CHECK(!MPI_Error_string(class, text, &found) && found == 0);
    CHECK(!MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_LASTUSEDCODE, &last, &found) && *last == class);
    CHECK(MPI_Add_error_string(MPI_ERR_TAG, "mine") == MPI_ERR_ARG);
    CHECK(MPI_Error_class(code + 1, &found) == MPI_ERR_ARG);
    CHECK(MPIX_Delete_error_class(class) == MPI_ERR_ARG); // it has a code
    CHECK(!MPIX_Delete_error_code(code) && !MPIX_Delete_error_class(class));
    CHECK(MPI_Error_class(class, &found) == MPI_ERR_ARG);
}

// Slots are reused at once, and the table grows meanwhile.
static void check_stale_handles(void)
{
    enum { ROUNDS = 200 };
    MPI_Info live[ROUNDS];
    MPI_Info stale[ROUNDS];
    int keys = 0;
    for (int i = 0; i < ROUNDS; i++) {
        MPI_Info_create(&live[i]);
        stale[i] = live[i];
        MPI_Info_free(&live[i]);
        MPI_Info_create(&live[i]);
    }
    for (int i = 0; i < ROUNDS; i++)
        CHECK(!MPI_Info_get_nkeys(live[i], &keys) && MPI_Info_free(&stale[i]) == MPI_ERR_INFO);
    char text[MPI_MAX_ERROR_STRING];
    MPI_Error_string(MPI_ERR_INFO, text, &keys);
    CHECK(strstr(text, "MPI_Info_free: info"));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    check_info();
    check_added_codes();
    check_stale_handles();
    check_attributes();
    int error = finish();
    CHECK(strcmp(deleted, "ed") == 0);
    return error;
}
