#include "kernel/cpu.h"
#include "unit.h"

enum { STACK_BYTES = 64 << 10 };

TEST(events_come_by_date_then_in_the_order_of_scheduling)
{
    enum { EVENTS = 200 };
    static struct event_queue queue;
    struct event events[EVENTS] = {0};
    int scheduled_at[EVENTS] = {0}; /* 0 while idle */
    uint64_t seed = 3;
    for (int step = 1; step < 100000; step++) {
        int i = draw(&seed, EVENTS);
        int action = draw(&seed, 8);
        if (action == 0 && queue.pending > 0) {
            int first = -1;
            for (int j = 0; j < EVENTS; j++)
                if (scheduled_at[j] && (first < 0 || events[j].date < events[first].date ||
                                        (events[j].date == events[first].date &&
                                         scheduled_at[j] < scheduled_at[first])))
                    first = j;
            assert_ptr_equal(event_earliest(&queue), &events[first]);
            i = first;
        }
        scheduled_at[i] = action < 2 ? 0 : step;
        if (action < 2)
            event_cancel(&queue, &events[i]);
        else /* few dates, so that batches form; many, so that the recent ones are forgotten */
            event_schedule(&queue, &events[i], draw(&seed, step % 2000 < 1000 ? 5 : 400));
    }
    event_queue_destroy(&queue);
}

struct worker {
    struct actor actor;
    struct cpu *cpu;
    double start, seconds, end;
};

static void work(struct actor *actor)
{
    struct worker *worker = CONTAINER_OF(actor, struct worker, actor);
    actor_sleep(actor, worker->start);
    if (worker->cpu)
        cpu_compute(worker->cpu, actor, worker->seconds);
    worker->end = actor->sim->now;
}

static void run_workers(struct worker *workers, size_t count, int cores)
{
    struct sim sim;
    struct cpu cpu;
    sim_init(&sim, 1e-9, STACK_BYTES, PAGE_BYTES);
    cpu_init(&cpu, &sim, cores);
    for (size_t i = 0; i < count; i++) {
        workers[i].cpu = cores ? &cpu : NULL;
        actor_start(&workers[i].actor, &sim, work);
    }
    sim_run(&sim);
    assert_int_equal(sim.live_actors, 0);
    cpu_destroy(&cpu);
    sim_destroy(&sim);
}

TEST(computations_share_the_cores)
{
    /* Two run freely until 1. Three then advance at 2/3 until 2.5, when the shortest ends. */
    struct worker workers[] = {{.seconds = 3}, {.seconds = 4}, {.start = 1, .seconds = 1}};
    run_workers(workers, LENGTH(workers), 2);
    assert_close(workers[2].end, 2.5);
    assert_close(workers[0].end, 3.5);
    assert_close(workers[1].end, 4.5);
}

TEST(events_within_the_precision_happen_together)
{
    struct worker workers[] = {
        {.start = 1}, {.start = 1 + 5e-10}, {.start = 1 + 2e-9}, {.start = 1e-12}};
    run_workers(workers, LENGTH(workers), 0);
    assert_true(workers[1].end == 1);
    assert_true(workers[2].end == 1 + 2e-9);
    assert_close(workers[3].end, 1e-9);
}

static void run_inner_simulation(struct actor *actor)
{
    struct worker inner = {.start = 100};
    actor_sleep(actor, 1);
    run_workers(&inner, 1, 0);
    CONTAINER_OF(actor, struct worker, actor)->end = inner.end + actor->sim->now;
    actor_block(actor);
}

TEST(a_simulation_can_run_inside_another_which_then_deadlocks)
{
    struct sim sim;
    struct worker outer = {0};
    sim_init(&sim, 1e-9, STACK_BYTES, PAGE_BYTES);
    actor_start(&outer.actor, &sim, run_inner_simulation);
    sim_run(&sim);
    assert_close(outer.end, 101);
    assert_int_equal(sim.live_actors, 1);
    sim_destroy(&sim);
}

static void write_below_the_stack(struct actor *actor)
{
    actor->stack.bottom[-1] = 1;
    actor_sleep(actor, 1);
}

TEST(a_canary_stops_the_run)
{
    struct sim sim;
    struct actor actor;
    sim_init(&sim, 1e-9, STACK_BYTES, PAGE_BYTES);
    sim.stacks.guard = GUARD_CANARY;
    actor_start(&actor, &sim, write_below_the_stack);
    sim_run(&sim);
    assert_ptr_equal(sim.overflowed, &actor);
    sim_destroy(&sim);
}

TEST(without_guard_markers_stacks_outnumber_the_mappings)
{
    struct stack_pool pool = {STACK_BYTES, PAGE_BYTES, GUARD_MPROTECT};
    struct stack first = stack_acquire(&pool);
    struct stack last = first;
    for (int i = 0; i < 100000; i++)
        last = stack_acquire(&pool);
    assert_false(first.has_canary);
    assert_true(last.has_canary);
    assert_false(stack_overflowed(last));
    stack_pool_destroy(&pool);
}

TEST_GROUP("sim", CASE(events_come_by_date_then_in_the_order_of_scheduling),
           CASE(computations_share_the_cores), CASE(events_within_the_precision_happen_together),
           CASE(a_simulation_can_run_inside_another_which_then_deadlocks),
           CASE(a_canary_stops_the_run), CASE(without_guard_markers_stacks_outnumber_the_mappings))
