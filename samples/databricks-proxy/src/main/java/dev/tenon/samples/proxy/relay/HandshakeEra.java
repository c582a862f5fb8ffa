package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.http.Cursor;
import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Message;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.transport.Replies;
import java.util.Optional;

/** Revisions up to 2025-11-25: messages belong to a session, and the app may ask the client questions. */
final class HandshakeEra implements Era {
    private static final int RESUMPTIONS_WITHOUT_NEWS = 3;

    private final Endpoint endpoint;
    private final Sessions sessions;

    HandshakeEra(Endpoint endpoint, Replies output) {
        this.endpoint = endpoint;
        this.sessions = new Sessions(endpoint, output);
    }

    @Override
    public Message call(Call call) throws Failure, InterruptedException {
        Message request = call.request();
        if (request.method().equals("initialize")) {
            return sessions.open(request);
        }
        Session session = sessions.current();
        Reply reply = endpoint.post(request, session.headers(), true);
        if (session.isLost(reply)) {
            try (Reply refusal = reply) {
                // A server of both eras may also say "no such method" with a 404.
                Optional<Message> unknown = refusal.read(new Cursor(), message -> {})
                        .filter(error -> error.isError(ProtocolException.METHOD_NOT_FOUND));
                if (unknown.isPresent()) {
                    return unknown.get();
                }
            }
            session = sessions.reopen(session);
            reply = endpoint.post(request, session.headers(), true);
        }
        Message response = await(call, session, reply);
        if (!response.isError()) {
            sessions.remember(request);
        }
        return response;
    }

    @Override
    public void send(Message notification) throws Failure, InterruptedException {
        deliver(notification, sessions.current());
        if (notification.method().equals(Sessions.INITIALIZED)) {
            sessions.listen();
        }
    }

    @Override
    public void cancel(Call call, Message notice) throws Failure, InterruptedException {
        boolean arrived = call.hasArrived();
        Session session = sessions.newest();
        // In this era a closed connection cancels nothing, but this holds back a request that still awaits a token.
        call.abort();
        deliver(notice, session);
        if (!arrived) {
            // The notice has a connection of its own, and may have overtaken the request.
            Thread.sleep(500);
            deliver(notice, session);
        }
    }

    /** Sends the client's answer to a question of the app. */
    void respond(Message answer) throws Failure, InterruptedException {
        Session session = sessions.newest();
        deliver(session.toApp(answer).orElseThrow(() -> new Failure("Dropped an answer to a lost session.")), session);
    }

    void close() throws Failure, InterruptedException {
        Session session = sessions.newest();
        if (!session.id().isEmpty()) {
            endpoint.delete(session.headers());
        }
    }

    private void deliver(Message message, Session session) throws Failure, InterruptedException {
        try (Reply reply = endpoint.post(message, session.headers(), !message.isCancellation())) {
            // What a lost session was to be told, a new one has no need of.
            if (!reply.isSuccess() && !session.isLost(reply)) {
                throw endpoint.explain(reply);
            }
        }
    }

    /** Reads to the response. A stream that breaks is resumed if the app numbers its events; the request is not resent. */
    private Message await(Call call, Session session, Reply first) throws Failure, InterruptedException {
        Cursor cursor = new Cursor();
        Reply next = first;
        for (int idle = 0; ; ) {
            String before = cursor.lastEventId();
            try (Reply reply = call.reading(next)) {
                Optional<Message> response = reply.read(cursor, message -> call.relay(session.toClient(message)));
                if (response.isPresent()) {
                    return response.get();
                }
            }
            idle = cursor.lastEventId().equals(before) ? idle + 1 : 0;
            if (!cursor.canResume() || idle >= RESUMPTIONS_WITHOUT_NEWS) {
                throw endpoint.explain(first);
            }
            cursor.pause(idle);
            try {
                next = endpoint.get(session.headers(), cursor);
            } catch (Failure e) {
                // Its own advice would be that nothing was sent.
                throw endpoint.explain(first);
            }
            if (!next.isStream()) {
                next.close();
                throw endpoint.explain(first);
            }
        }
    }
}
