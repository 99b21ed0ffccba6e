/* The connecting side: one socket, and what has become of its connection. ZeroMQ only goes quiet
 * when a key is wrong or a message too large, so the socket's events are watched for the cause. */
#ifndef WIRE_CLIENT_H
#define WIRE_CLIENT_H

#include "endpoint.h"
#include "frame.h"
#include "keys.h"

#include <czmq.h>

typedef struct client_keys {
    bool are_given;
    key_pair own;
    uint8_t server[KEY_SIZE];
} client_keys;

/* Both paths are null, or neither. */
bool read_client_keys(const char *secret_path, const char *server_path, client_keys *keys,
                      trouble *why);

typedef struct client {
    void *network; /* Its own ZeroMQ context; see server.h. */
    void *socket;
    void *events;
    bool has_keys;
    size_t limit;
    unsigned seen; /* ZMQ_EVENT bits, since the last handshake that succeeded. */
} client;

/* Connects a REQ socket, or a SUB socket that takes everything. `limit` is the bytes in a message.
 * Close it also after a failure. */
bool client_open(client *self, int type, const endpoint *to, const client_keys *keys, size_t limit,
                 trouble *why);
void client_close(client *self);

/* For a subscriber to a stream. The wait gives false if nothing has come in that time. */
bool wait_for_message(const client *self, int milliseconds);
bool take_message(frame_reader *reader, zframe_t *message, trouble *why); /* As take_frame. */

/* A publisher that waits for its readers needs a sign of their progress; others ignore it. */
void send_progress(const client *self);

/* A clause on why nothing comes. */
void explain_silence(client *self, trouble *why);

/* Sends one request and waits `timeout` milliseconds for the reply, which the caller destroys; or
 * gives null and a clause. */
zframe_t *ask(const endpoint *whom, const client_keys *keys, const char *request, size_t limit,
              double timeout, trouble *why);

#endif
