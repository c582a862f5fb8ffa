package dev.tenon.samples.proxy.relay;

import dev.tenon.samples.proxy.rpc.Failure;
import dev.tenon.samples.proxy.rpc.Message;

/** How one era of the protocol carries a client's messages over HTTP. */
interface Era {
    /** Sends the request, relays what the app says meanwhile, and returns the response. */
    Message call(Call call) throws Failure, InterruptedException;

    /** Sends a notification. */
    void send(Message notification) throws Failure, InterruptedException;

    /** Tells the app to stop working on a call. */
    void cancel(Call call, Message notice) throws Failure, InterruptedException;
}
