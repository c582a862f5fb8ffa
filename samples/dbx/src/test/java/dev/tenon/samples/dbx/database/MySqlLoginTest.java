package dev.tenon.samples.dbx.database;

import static com.google.common.truth.Truth.assertThat;

import dev.tenon.samples.dbx.database.UrlParams.Tls;
import org.junit.jupiter.api.Test;

class MySqlLoginTest {
    @Test
    void tidbCloudNeedsTlsUnasked() {
        assertThat(MySqlLogin.defaultTls("gateway.TiDBcloud.com", true)).isEqualTo(Tls.REQUIRE);
        assertThat(MySqlLogin.defaultTls("localhost", false)).isEqualTo(Tls.PREFER);
    }
}
