package dev.tenon.samples.dbx.database;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import javax.net.SocketFactory;
import javax.net.ssl.SSLSocket;
import org.postgresql.core.SocketFactoryFactory;
import org.postgresql.ssl.LibPQFactory;
import org.postgresql.ssl.WrappedFactory;

/**
 * Sockets that take settings out of the first message of PostgreSQL's driver. The driver always sends the JVM's time zone
 * there, which overrides the server's, the database's, the role's and the saved one. It has no switch for that, and the
 * server forgets what was overridden. The driver finds these factories by name.
 */
public final class StartupSockets {
    private static final String OMITTED = "dbx.omittedSettings";
    private static final String REAL_TLS = "dbx.sslfactory";

    private StartupSockets() {}

    /** Returns the driver's properties for a login that does not send these settings. */
    static Properties omitting(Properties properties, String... settings) {
        Properties copy = (Properties) properties.clone();
        copy.setProperty(OMITTED, String.join(",", settings));
        copy.setProperty(REAL_TLS, properties.getProperty("sslfactory", LibPQFactory.class.getName()));
        copy.setProperty("socketFactory", Plain.class.getName());
        copy.setProperty("sslfactory", Secure.class.getName());
        return copy;
    }

    private static List<String> omitted(Properties properties) {
        return List.of(properties.getProperty(OMITTED, "").split(",", -1));
    }

    /** Without TLS. The driver asks only for sockets that are not yet connected. */
    public static final class Plain extends SocketFactory {
        private final List<String> omitted;

        public Plain(Properties properties) {
            omitted = omitted(properties);
        }

        @Override
        public Socket createSocket() {
            return new Socket() {
                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new StartupFilter(super.getOutputStream(), omitted);
                }
            };
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
            throw new UnsupportedOperationException();
        }
    }

    /** With TLS, which the driver's own factory still sets up. */
    public static final class Secure extends WrappedFactory {
        private final List<String> omitted;

        public Secure(Properties properties) throws SQLException {
            omitted = omitted(properties);
            Properties real = (Properties) properties.clone();
            real.setProperty("sslfactory", properties.getProperty(REAL_TLS, ""));
            factory = SocketFactoryFactory.getSslSocketFactory(real);
        }

        @Override
        public Socket createSocket(Socket socket, String host, int port, boolean autoClose) throws IOException {
            return new ForwardingSslSocket((SSLSocket) super.createSocket(socket, host, port, autoClose)) {
                @Override
                public void startHandshake() throws IOException {
                    super.startHandshake();
                    checkClientKey();
                }

                @Override
                public OutputStream getOutputStream() throws IOException {
                    return new StartupFilter(super.getOutputStream(), omitted);
                }
            };
        }

        /** The driver reports a key that it could not load only when it sees its own factory. */
        private void checkClientKey() throws IOException {
            if (factory instanceof LibPQFactory own) {
                try {
                    own.throwKeyManagerException();
                } catch (SQLException e) {
                    throw new IOException(e.getMessage(), e);
                }
            }
        }
    }
}
