/* Lets -analyze look at each message. A world without an inspector pays one test for each hook. */
#pragma once

struct message;
struct request;

struct inspector {
    /* A send or a receive is about to start. A send's kind may be changed. */
    void (*start)(struct request *request);
    /* One call is about to start both. */
    void (*pair)(const struct request *send, const struct request *receive);
    /* A message is about to become a copy, which has no type. */
    void (*buffer)(const struct message *message);
    /* A receive has been matched: by a send that finds it waiting, or else by a message. */
    void (*match)(const struct request *receive, const struct request *send,
                  const struct message *message);
};
