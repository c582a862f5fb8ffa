package dev.tenon.http.internal.endpoint;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.ClientInfo;
import dev.tenon.http.fixture.FakeResponse;
import dev.tenon.spi.protocol.ClientCapability;
import dev.tenon.spi.protocol.ProtocolVersion;
import dev.tenon.spi.transport.Session;
import java.io.IOException;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionIdsTest {
    private static final Instant NOW = Instant.ofEpochMilli(1_700_000_000_123L);
    private static final String RANDOM = "123e4567-e89b-12d3-a456-426614174000";

    private static Session of(ClientInfo client) {
        return new Session(ProtocolVersion.V2025_11_25, Set.of(ClientCapability.values()), client, true);
    }

    @Test
    void carriesASessionThatHasNothingButARevision() {
        Session bare = new Session(ProtocolVersion.V2024_11_05, Set.of(), null);

        assertThat(SessionIds.read(SessionIds.create(bare, NOW))).isEqualTo(bare);
    }

    @ParameterizedTest
    @CsvSource({"host, 1.2.3", "'é 😀.\n', ''"})
    void carriesTheCapabilitiesAndTheClient(String name, String version) {
        Session session = of(new ClientInfo(name, version));

        assertThat(SessionIds.read(SessionIds.create(session, NOW))).isEqualTo(session);
    }

    @Test
    void carriesTheLongestClientNameInVisibleAscii() {
        Session session = of(new ClientInfo("語".repeat(64), "語".repeat(64)));
        String id = SessionIds.create(session, NOW);

        assertThat(id).matches("[!-~]+");
        assertThat(SessionIds.read(id)).isEqualTo(session);
    }

    @Test
    void carriesTheTimeOfTheHandshake() {
        assertThat(SessionIds.createdAt(SessionIds.create(of(null), NOW))).isEqualTo(NOW);
    }

    @Test
    void equalHandshakesGetDifferentIds() {
        assertThat(SessionIds.create(of(null), NOW)).isNotEqualTo(SessionIds.create(of(null), NOW));
    }

    @Test
    void idOfAnEarlierReleaseWithoutTheClientStillReads() {
        String id = "2025-06-18.elicitation+roots+sampling.1700000000123." + RANDOM;

        assertThat(SessionIds.read(id))
                .isEqualTo(new Session(
                        ProtocolVersion.V2025_06_18,
                        Set.of(ClientCapability.ELICITATION, ClientCapability.ROOTS, ClientCapability.SAMPLING),
                        null));
        assertThat(SessionIds.createdAt(id)).isEqualTo(NOW);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ELICITATION", "URL"})
    void keepsTheModesOfElicitationApart(ClientCapability mode) {
        Session session = new Session(ProtocolVersion.V2025_11_25, Set.of(mode), null);

        assertThat(SessionIds.read(SessionIds.create(session, NOW))).isEqualTo(session);
    }

    @Test
    void idCannotClaimWhatAHandshakeCouldNot() {
        assertThat(SessionIds.read("2025-03-26.elicitation+roots+url+magic.1." + RANDOM)
                        .capabilities())
                .containsExactly(ClientCapability.ROOTS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                RANDOM,
                "2026-07-28..1." + RANDOM,
                "1999-01-01..1." + RANDOM,
                "2025-06-18..9999999999999999999." + RANDOM,
                "2025-06-18..1." + RANDOM + ".a.a"
            })
    void anyOtherIdIsAnUnknownSession(String id) throws IOException {
        assertThat(FakeResponse.ofRejected(() -> SessionIds.read(id)).status()).isEqualTo(404);
    }
}
