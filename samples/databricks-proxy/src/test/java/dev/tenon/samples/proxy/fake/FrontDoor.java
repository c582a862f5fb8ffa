package dev.tenon.samples.proxy.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What stands in front of a Databricks App: it ends TLS, checks the token, and passes the request on with the forwarded
 * headers. It listens on loopback, under a name that only a JVM with {@link #jvmOptions} can resolve and trust.
 */
public final class FrontDoor implements AutoCloseable {
    public static final String HOST = "app.databricks.test";
    public static final String USER = "user@example.com";

    /** A request as it arrived. Header names are found in any letter case. */
    public record Request(String method, String path, Map<String, String> headers, String body) {}

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Predicate<String> isValidToken;
    private final Path trustStore;
    private final Path hosts;
    private final ServerSocket listener;
    private volatile URI app;
    private volatile Function<Request, String> interceptor = request -> null;

    /** Opens the door to the app at this host and port. Its files go into the folder. */
    public FrontDoor(URI app, Predicate<String> isValidToken, Path folder) throws Exception {
        this.app = app;
        this.isValidToken = isValidToken;
        hosts = Files.writeString(Files.createDirectories(folder).resolve("hosts"), "127.0.0.1 " + HOST + "\n");
        trustStore = folder.resolve("front-door.p12");
        listener = TestCertificate.writeTo(trustStore)
                .getServerSocketFactory()
                .createServerSocket(0, 100, InetAddress.getLoopbackAddress());
        threads.execute(this::accept);
    }

    /** A whole HTTP response, for {@link #intercept}. Each header is a line such as "Location: /login". */
    public static String response(int status, String contentType, String body, String... headers) {
        return "HTTP/1.1 " + status + " Fake\r\nConnection: close\r\nContent-Type: " + contentType + "\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining())
                + "Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
    }

    /** The value for {@code --databricks-app-url}. */
    public String url() {
        return "https://" + HOST + ":" + listener.getLocalPort();
    }

    /** Options for the proxy's JVM, which then can resolve no other name. */
    public List<String> jvmOptions() {
        return List.of(
                "-Djdk.net.hosts.file=" + hosts,
                "-Djavax.net.ssl.trustStore=" + trustStore,
                "-Djavax.net.ssl.trustStorePassword=" + TestCertificate.PASSWORD);
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Answers in the app's place where the function gives a {@link #response}. "" hangs up, and null passes on. */
    public void intercept(Function<Request, String> interceptor) {
        this.interceptor = interceptor;
    }

    /** Passes later requests to another app, as after a deployment. */
    public void switchTo(URI app) {
        this.app = app;
    }

    /** Breaks every request that the app is serving, as the platform does after 120 seconds. */
    public void cutConnections() throws IOException {
        for (Socket connection : connections) {
            connection.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cutConnections();
        threads.shutdownNow();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                threads.execute(() -> serve(client));
            }
        } catch (IOException e) {
            // The door was closed.
        }
    }

    private void serve(Socket client) {
        try (client) {
            client.setTcpNoDelay(true);
            Request request = read(client.getInputStream());
            requests.add(request);
            String token = request.headers().getOrDefault("Authorization", "").replaceFirst("^Bearer ", "");
            String own =
                    isValidToken.test(token) ? interceptor.apply(request) : response(401, "application/json", "{}");
            if (own == null) {
                forward(request, token, client);
            } else {
                client.getOutputStream().write(own.getBytes(UTF_8));
            }
        } catch (IOException e) {
            // One side hung up, and now the other is hung up on.
        }
    }

    private void forward(Request request, String token, Socket client) throws IOException {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(request.headers());
        headers.remove("Authorization");
        headers.put("Connection", "close");
        headers.put("X-Forwarded-Host", headers.put("Host", app.getAuthority()));
        headers.put("X-Forwarded-Access-Token", token);
        List.of("User", "Email", "Preferred-Username").forEach(name -> headers.put("X-Forwarded-" + name, USER));
        StringBuilder text = new StringBuilder(request.method() + " " + request.path() + " HTTP/1.1\r\n");
        headers.forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
        Socket upstream = new Socket();
        connections.add(upstream);
        try (upstream) {
            upstream.connect(new InetSocketAddress(app.getHost(), app.getPort()));
            upstream.getOutputStream().write((text + "\r\n" + request.body()).getBytes(UTF_8));
            threads.execute(() -> hangUpWith(client, upstream));
            upstream.getInputStream().transferTo(client.getOutputStream());
        } catch (ConnectException e) {
            client.getOutputStream()
                    .write(response(502, "text/html", "App Not Available").getBytes(UTF_8));
        } finally {
            connections.remove(upstream);
        }
    }

    private static void hangUpWith(Socket client, Socket upstream) {
        try (upstream) {
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // That is a hang-up too.
        }
    }

    private static Request read(InputStream in) throws IOException {
        String[] first = line(in).split(" ", 3);
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] header = line.split(":", 2);
            headers.put(header[0], header[1].strip());
        }
        byte[] body = in.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0")));
        return new Request(first[0], first[1], headers, new String(body, UTF_8));
    }

    private static String line(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new IOException("The request ended early");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
