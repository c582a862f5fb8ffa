package dev.tenon.samples.proxy.rpc;

/** Lines for the host's log of this server, which is stderr. */
public final class Log {
    private Log() {}

    public static void say(String line) {
        System.err.println("databricks-proxy: " + line);
    }
}
