package peer;

/** The stock SDK, which has one server for each revision. The arguments are the revision and, for HTTP, a port. */
public final class SdkPeer {
    private SdkPeer() {}

    public static void main(String[] args) throws Exception {
        boolean modern = args[0].equals("2026-07-28");
        if (args.length > 1) {
            Jetty.serve(modern ? ModernServer.servlet() : HandshakeServer.servlet(), Integer.parseInt(args[1]));
        } else if (modern) {
            ModernServer.serveStdio();
        } else {
            HandshakeServer.serveStdio();
        }
    }
}
