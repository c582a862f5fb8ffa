package dev.tenon.samples.proxy.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A self-signed certificate for the front door's name. Its one store serves as key store and trust store. */
final class TestCertificate {
    static final String PASSWORD = "test-only";

    private static byte[] store;

    private TestCertificate() {}

    /** Writes the store, and returns a server's context that uses it. */
    static synchronized SSLContext writeTo(Path file) throws Exception {
        if (store == null) {
            generate(file);
            store = Files.readAllBytes(file);
        }
        Files.write(file, store);
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static void generate(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        String options = "-genkeypair -keyalg EC -validity 2 -storepass %s -dname CN=test -ext SAN=dns:%s";
        command.addAll(List.of(options.formatted(PASSWORD, FrontDoor.HOST).split(" ")));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.waitFor() != 0) {
            throw new IOException("keytool failed: " + output);
        }
    }
}
