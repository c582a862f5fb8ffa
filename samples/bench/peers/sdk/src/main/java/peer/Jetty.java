package peer;

import jakarta.servlet.http.HttpServlet;
import java.net.InetSocketAddress;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Apart from the main class, so that a stdio server loads none of it. */
final class Jetty {
    private Jetty() {}

    static void serve(HttpServlet servlet, int port) throws Exception {
        ServletHolder holder = new ServletHolder(servlet);
        holder.setAsyncSupported(true);
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(holder, "/*");
        Server jetty = new Server(new InetSocketAddress("127.0.0.1", port));
        if (Integer.getInteger("threads") != null) {
            jetty.getBean(QueuedThreadPool.class).setMaxThreads(Integer.getInteger("threads"));
        }
        jetty.setHandler(context);
        jetty.start();
    }
}
