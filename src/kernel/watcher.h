/* Sees what causes what in a simulation, and changes nothing in it. */
#pragma once

struct actor;
struct event;
struct path;

struct flow_ending {
    void (*on_end)(void *subject);
    void *subject;
};

/* The cause is the simulation's running actor, unless it `is_firing` events. */
struct sim_watcher {
    /* A new or blocked actor becomes ready. */
    void (*woken)(struct sim_watcher *self, struct actor *actor);
    /* A flow starts: see flow_start(). Returns what to call at its end, which must call `ending`.
     */
    struct flow_ending (*flowing)(struct sim_watcher *self, const struct path *path, double delay,
                                  double work, struct flow_ending ending);
    /* The flow whose ending has that subject would from now on go at `rate` if it were alone. */
    void (*repaced)(struct sim_watcher *self, void *subject, double rate);
    /* An event stands for a message that has only a latency. It is scheduled, perhaps again; then
     * it is due, and the watcher calls `fire`. */
    void (*signalling)(struct sim_watcher *self, const struct event *event);
    void (*signalled)(struct sim_watcher *self, struct event *event,
                      void (*fire)(struct event *event));
};
