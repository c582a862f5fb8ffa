package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.http.Cursor;
import dev.tenon.samples.proxy.http.Endpoint;
import dev.tenon.samples.proxy.http.Reply;
import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.spi.transport.Replies;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Keeps a session's GET stream open, through the platform's time limit and the app's restarts. */
final class Listener {
    /** The two ways in which the stream finds the app after a break. */
    interface Recovery {
        /** The app no longer knows the session. */
        Session reopen(Session lost) throws Failure, InterruptedException;

        /** The app accepts the session, but may have restarted and forgotten its settings. */
        void restore(Session session) throws Failure, InterruptedException;
    }

    private final Endpoint endpoint;
    private final Session session;
    private final Replies output;
    private final Recovery recovery;
    private final Cursor cursor = new Cursor();
    private final CountDownLatch tried = new CountDownLatch(1);
    private volatile boolean stopped;
    private boolean everOpen;
    private int failures;

    Listener(Endpoint endpoint, Session session, Replies output, Recovery recovery) {
        this.endpoint = endpoint;
        this.session = session;
        this.output = output;
        this.recovery = recovery;
    }

    /** Waits briefly for the stream, so that what the next request sets off is heard. A gateway may hold it back. */
    void start() {
        new Thread(this::run, "listener").start();
        try {
            tried.await(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void stop() {
        stopped = true;
    }

    private void run() {
        try {
            while (!stopped) {
                connect();
                cursor.pause(failures++);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void connect() throws InterruptedException {
        try (Reply reply = endpoint.get(session.headers(), cursor)) {
            tried.countDown();
            if (reply.isStream()) {
                if (everOpen) {
                    recovery.restore(session);
                }
                everOpen = true;
                failures = 0;
                reply.read(
                        cursor, message -> output.send(session.toClient(message).line()));
            } else if (everOpen && session.isLost(reply)) {
                recovery.reopen(session);
            } else if (reply.status() == 404 || reply.status() == 405) {
                // The app offers no such stream.
                stop();
            }
        } catch (Failure e) {
            // Tried again after a pause. The client's next request reports the cause.
            tried.countDown();
        }
    }
}
