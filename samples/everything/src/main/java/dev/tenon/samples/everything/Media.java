package dev.tenon.samples.everything;

import java.util.Base64;

/** The smallest of pictures and sounds. */
final class Media {
    private Media() {}

    /** One pixel. */
    static byte[] png() {
        return Base64.getDecoder()
                .decode(
                        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==");
    }

    /** A WAV file without samples. */
    static byte[] wav() {
        return Base64.getDecoder().decode("UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQAAAAA=");
    }
}
