package dev.tenon.tests;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** Tests that share one server on stdio, which must still serve after each of them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SurvivingServerTest {
    Client client;

    private final Launch launch;

    SurvivingServerTest(Launch launch) {
        this.launch = launch;
    }

    @BeforeAll
    void connect() throws IOException {
        client = launch.connect();
    }

    @AfterEach
    void nextRequestIsServed() throws IOException {
        client.assertServing();
    }

    @AfterAll
    void disconnect() {
        client.close();
    }
}
