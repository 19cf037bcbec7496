/* Thread-specific data. There are only 1,024 real keys, so processes share them: a process takes
 * any key with the right destructor that it does not hold yet. Its main thread keeps its values
 * here, while its other threads, which are its alone, use the real key. */
#include "base/vector.h"
#include "process/libc/interpose.h"

#include <limits.h>
#include <pthread.h>
#include <threads.h>

static struct {
    bool is_shared;
    void (*destructor)(void *value);
} real_keys[PTHREAD_KEYS_MAX];

struct held_key {
    bool is_held;
    const void *value;
};

typedef VECTOR(struct held_key) key_table; /* indexed by key */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct held_key *held(pthread_key_t key)
{
    key_table *table = process_state_if_any(process_resident, STATE_KEYS);
    return table && key < table->count && table->items[key].is_held ? &table->items[key] : NULL;
}

static int take_key(pthread_key_t *key, void (*destructor)(void *))
{
    *key = 0;
    while (*key < PTHREAD_KEYS_MAX &&
           !(real_keys[*key].is_shared && real_keys[*key].destructor == destructor && !held(*key)))
        ++*key;
    int error = *key < PTHREAD_KEYS_MAX ? 0 : REAL(pthread_key_create)(key, destructor);
    if (error)
        return error;
    real_keys[*key].is_shared = true;
    real_keys[*key].destructor = destructor;
    key_table *table = PROCESS_STATE(STATE_KEYS, key_table);
    while (table->count <= *key)
        vector_push(table, (struct held_key){0});
    table->items[*key] = (struct held_key){.is_held = true};
    return 0;
}

INTERPOSED int pthread_key_create(pthread_key_t *key, void (*destr_function)(void *))
{
    if (!process_resident)
        return REAL(pthread_key_create)(key, destr_function);
    pthread_mutex_lock(&lock);
    int error = take_key(key, destr_function);
    pthread_mutex_unlock(&lock);
    return error;
}

INTERPOSED int pthread_key_delete(pthread_key_t key)
{
    struct held_key *entry = held(key);
    if (!entry)
        return REAL(pthread_key_delete)(key);
    entry->is_held = false;
    return 0;
}

INTERPOSED void *pthread_getspecific(pthread_key_t key)
{
    struct held_key *entry = process_on_main_thread ? held(key) : NULL;
    return entry ? (void *)entry->value : REAL(pthread_getspecific)(key);
}

INTERPOSED int pthread_setspecific(pthread_key_t key, const void *pointer)
{
    struct held_key *entry = process_on_main_thread ? held(key) : NULL;
    if (!entry)
        return REAL(pthread_setspecific)(key, pointer);
    entry->value = pointer;
    return 0;
}

INTERPOSED int tss_create(tss_t *tss_id, tss_dtor_t destructor)
{
    return pthread_key_create(tss_id, destructor) ? thrd_error : thrd_success;
}

INTERPOSED void tss_delete(tss_t tss_id)
{
    pthread_key_delete(tss_id);
}

INTERPOSED void *tss_get(tss_t tss_id)
{
    return pthread_getspecific(tss_id);
}

INTERPOSED int tss_set(tss_t tss_id, void *val)
{
    return pthread_setspecific(tss_id, val) ? thrd_error : thrd_success;
}
