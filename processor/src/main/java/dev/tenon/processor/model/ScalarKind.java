package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.FormatCodecs;
import dev.tenon.spi.codec.ScalarCodec;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Optional;

/** The Java types with a codec of the same name in {@link Codecs} or {@link FormatCodecs}. */
@SuppressWarnings("ImmutableEnumChecker") // Codecs hold no state.
public enum ScalarKind {
    STRING(String.class, Codecs.STRING, "string"),
    CHAR(Character.class, Codecs.CHAR, "string"),
    BOOLEAN(Boolean.class, Codecs.BOOLEAN, "boolean"),
    BYTE(Byte.class, Codecs.BYTE, "integer"),
    SHORT(Short.class, Codecs.SHORT, "integer"),
    INT(Integer.class, Codecs.INT, "integer"),
    LONG(Long.class, Codecs.LONG, "integer"),
    FLOAT(Float.class, Codecs.FLOAT, "number"),
    DOUBLE(Double.class, Codecs.DOUBLE, "number"),
    BIG_INTEGER(BigInteger.class, Codecs.BIG_INTEGER, "string"),
    BIG_DECIMAL(BigDecimal.class, Codecs.BIG_DECIMAL, "string"),
    BYTES(byte[].class, FormatCodecs.BYTES),
    UUID(java.util.UUID.class, FormatCodecs.UUID),
    URI(java.net.URI.class, FormatCodecs.URI),
    INSTANT(Instant.class, FormatCodecs.INSTANT),
    OFFSET_DATE_TIME(OffsetDateTime.class, FormatCodecs.OFFSET_DATE_TIME),
    ZONED_DATE_TIME(ZonedDateTime.class, FormatCodecs.ZONED_DATE_TIME),
    LOCAL_DATE_TIME(LocalDateTime.class, FormatCodecs.LOCAL_DATE_TIME),
    LOCAL_DATE(LocalDate.class, FormatCodecs.LOCAL_DATE),
    LOCAL_TIME(LocalTime.class, FormatCodecs.LOCAL_TIME),
    OFFSET_TIME(OffsetTime.class, FormatCodecs.OFFSET_TIME),
    DURATION(Duration.class, FormatCodecs.DURATION),
    PERIOD(Period.class, FormatCodecs.PERIOD),
    YEAR(Year.class, FormatCodecs.YEAR),
    YEAR_MONTH(YearMonth.class, FormatCodecs.YEAR_MONTH),
    MONTH_DAY(MonthDay.class, FormatCodecs.MONTH_DAY),
    ZONE_ID(ZoneId.class, FormatCodecs.ZONE_ID),
    ZONE_OFFSET(ZoneOffset.class, FormatCodecs.ZONE_OFFSET);

    private final TypeName javaType;
    private final ScalarCodec<?> codec;
    private final String jsonType;
    private final boolean formatted;

    <T> ScalarKind(Class<T> javaType, ScalarCodec<T> codec, String jsonType) {
        this(javaType, codec, jsonType, false);
    }

    <T> ScalarKind(Class<T> javaType, ScalarCodec<T> codec) {
        this(javaType, codec, "string", true);
    }

    ScalarKind(Class<?> javaType, ScalarCodec<?> codec, String jsonType, boolean formatted) {
        this.javaType = TypeName.get(javaType);
        this.codec = codec;
        this.jsonType = jsonType;
        this.formatted = formatted;
    }

    public static Optional<ScalarKind> of(TypeName javaType) {
        TypeName boxed = javaType.box();
        return Arrays.stream(values())
                .filter(kind -> kind.javaType.equals(boxed))
                .findFirst();
    }

    public ScalarCodec<?> codec() {
        return codec;
    }

    public String jsonType() {
        return jsonType;
    }

    /** Whether this is a string with a format, whose codec is in {@link FormatCodecs}. */
    public boolean isFormatted() {
        return formatted;
    }

    public boolean isWhole() {
        return jsonType.equals("integer") || this == BIG_INTEGER;
    }

    public boolean isNumber() {
        return isWhole() || jsonType.equals("number") || this == BIG_DECIMAL;
    }
}
