package dev.tenon.internal.version;

import static com.google.common.truth.Truth.assertThat;

import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class VersionTest {
    @Test
    void equalsThePomsVersion() throws Exception {
        String declared = XPathFactory.newInstance()
                .newXPath()
                .evaluate("/*/*[local-name()='parent']/*[local-name()='version']", new InputSource("pom.xml"));

        assertThat(declared).isEqualTo(Version.VALUE);
    }
}
