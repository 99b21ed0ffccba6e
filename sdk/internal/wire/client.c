#include "client.h"

#include "options.h"
#include "waiting.h"

#define EVENTS_ENDPOINT "inproc://events"

enum {
    QUEUED_MESSAGES = 32,
    RECONNECT_INTERVAL = 20,
    REFUSED = ZMQ_EVENT_HANDSHAKE_FAILED_AUTH | ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL,
    WATCHED = REFUSED | ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL | ZMQ_EVENT_HANDSHAKE_SUCCEEDED |
              ZMQ_EVENT_CONNECTED | ZMQ_EVENT_DISCONNECTED | ZMQ_EVENT_CONNECT_RETRIED
};

bool read_client_keys(const char *secret_path, const char *server_path, client_keys *keys,
                      trouble *why) {
    *keys = (client_keys){.are_given = secret_path != NULL};
    if (!secret_path != !server_path) {
        return REFUSE(why, "CURVE needs both this side's secret key and the server's public key");
    }
    return !secret_path || (read_key_pair(secret_path, &keys->own, why) &&
                            read_public_key(server_path, keys->server, why));
}

static bool set_keys(void *socket, const client_keys *keys) {
    return !keys->are_given ||
           (zmq_setsockopt(socket, ZMQ_CURVE_SERVERKEY, keys->server, KEY_SIZE) == 0 &&
            zmq_setsockopt(socket, ZMQ_CURVE_PUBLICKEY, keys->own.public_key, KEY_SIZE) == 0 &&
            zmq_setsockopt(socket, ZMQ_CURVE_SECRETKEY, keys->own.secret_key, KEY_SIZE) == 0);
}

/* With a limit on unread events, ZeroMQ's own thread would block. */
static bool watch(client *self) {
    self->events = zmq_socket(self->network, ZMQ_PAIR);
    return self->events && set_option(self->events, ZMQ_RCVHWM, 0) &&
           zmq_socket_monitor(self->socket, EVENTS_ENDPOINT, WATCHED) == 0 &&
           zmq_connect(self->events, EVENTS_ENDPOINT) == 0;
}

bool client_open(client *self, int type, const endpoint *to, const client_keys *keys, size_t limit,
                 trouble *why) {
    *self = (client){.network = zmq_ctx_new(), .has_keys = keys->are_given, .limit = limit};
    void *socket = self->socket = self->network ? zmq_socket(self->network, type) : NULL;
    return (socket && set_option(socket, ZMQ_LINGER, 0) &&
            set_option(socket, ZMQ_RCVHWM, QUEUED_MESSAGES) &&
            set_option(socket, ZMQ_RECONNECT_IVL, RECONNECT_INTERVAL) &&
            set_option(socket, ZMQ_IPV6, to->tcp.any.sa_family == AF_INET6) &&
            limit_messages(socket, limit) && set_keys(socket, keys) && watch(self) &&
            (type != ZMQ_SUB || zmq_setsockopt(socket, ZMQ_SUBSCRIBE, "", 0) == 0) &&
            zmq_connect(socket, to->plain) == 0) ||
           REFUSE(why, "cannot connect: %s", zmq_strerror(errno));
}

void client_close(client *self) {
    if (self->socket) {
        zmq_socket_monitor(self->socket, NULL, 0);
        zmq_close(self->socket);
    }
    if (self->events) {
        zmq_close(self->events);
    }
    while (self->network && zmq_ctx_term(self->network) != 0 && errno == EINTR) {
    }
    *self = (client){0};
}

/* An event is its number and a value, and then a part with the endpoint. */
static void read_events(client *self) {
    for (uint16_t event = 0; zmq_recv(self->events, &event, sizeof event, ZMQ_DONTWAIT) >= 0;) {
        self->seen = event == ZMQ_EVENT_HANDSHAKE_SUCCEEDED ? event : self->seen | event;
        zmq_recv(self->events, &event, 0, ZMQ_DONTWAIT);
    }
}

static const char *cause_of_refusal(const client *self) {
    if (self->seen & ZMQ_EVENT_HANDSHAKE_FAILED_AUTH) {
        return "it refused this side's key; add the public key to its clientKeys";
    }
    if (self->seen & (REFUSED | ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL)) {
        return self->has_keys ? "the handshake failed; check that it uses keys, and that the "
                                "server key given here is its own"
                              : "the handshake failed; check the port, and whether it needs keys";
    }
    return self->seen & ZMQ_EVENT_CONNECTED
               ? "something listens there, but makes no handshake; check the port and the keys"
               : "nothing listens there";
}

/* ZeroMQ connects again after any break but one that the peer's bytes caused. */
void explain_silence(client *self, trouble *why) {
    read_events(self);
    if (!(self->seen & ZMQ_EVENT_HANDSHAKE_SUCCEEDED)) {
        (void)REFUSE(why, "%s", cause_of_refusal(self));
    } else if (self->seen & ZMQ_EVENT_CONNECT_RETRIED) {
        (void)REFUSE(why, "it has closed the connection");
    } else if (self->seen & ZMQ_EVENT_DISCONNECTED) {
        (void)REFUSE(why, "it sent a message that is malformed or over %zu bytes", self->limit);
    } else {
        (void)REFUSE(why, "it is connected, but silent");
    }
}

bool wait_for_message(const client *self, int milliseconds) {
    zmq_pollitem_t item = {.socket = self->socket, .events = ZMQ_POLLIN};
    return zmq_poll(&item, 1, milliseconds) != 0;
}

bool take_message(frame_reader *reader, zframe_t *message, trouble *why) {
    *why = (trouble){"it has more than one part"};
    return !zframe_more(message) &&
           take_frame(reader, zframe_data(message), zframe_size(message), why);
}

void send_progress(const client *self) {
    zmq_setsockopt(self->socket, ZMQ_SUBSCRIBE, PROGRESS_TOPIC, strlen(PROGRESS_TOPIC));
    zmq_setsockopt(self->socket, ZMQ_UNSUBSCRIBE, PROGRESS_TOPIC, strlen(PROGRESS_TOPIC));
}

static zframe_t *await_reply(client *self, double deadline) {
    zmq_pollitem_t items[] = {{.socket = self->socket, .events = ZMQ_POLLIN},
                              {.socket = self->events, .events = ZMQ_POLLIN}};
    do {
        zmq_poll(items, (int)FH_LENGTH(items), milliseconds_until(deadline));
        zframe_t *reply = items[0].revents ? zframe_recv_nowait(self->socket) : NULL;
        if (reply) {
            return reply;
        }
        read_events(self);
    } while (!(self->seen & REFUSED) && milliseconds_now() < deadline);
    return NULL;
}

zframe_t *ask(const endpoint *whom, const client_keys *keys, const char *request, size_t limit,
              double timeout, trouble *why) {
    client asker;
    zframe_t *reply = NULL;
    if (client_open(&asker, ZMQ_REQ, whom, keys, limit, why)) {
        while (zmq_send(asker.socket, request, strlen(request), ZMQ_DONTWAIT) < 0 &&
               errno == EINTR) {
        }
        reply = await_reply(&asker, milliseconds_now() + timeout);
        explain_silence(&asker, why);
    }
    client_close(&asker);
    return reply;
}
