package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import java.math.BigInteger;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.util.constants.ColumnFlags;
import java.nio.ByteBuffer;
import java.sql.SQLDataException;
import java.util.Calendar;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.client.util.MutableInt;
import org.mariadb.jdbc.plugin.Codec;

/**
 * Makes MariaDB's driver answer {@code getObject(column, ByteBuffer.class)} with the bytes that the server sent. Its
 * {@code getString} rewrites times: it turns .045 seconds into .45000, and moves an hour that the local zone skips.
 * A BIT alone is changed, to its decimal digits.
 */
public final class SentBytesCodec implements Codec<ByteBuffer> {
    @Override
    public String className() {
        return ByteBuffer.class.getName();
    }

    @Override
    public boolean canDecode(ColumnDecoder column, Class<?> type) {
        return type == ByteBuffer.class;
    }

    @Override
    public ByteBuffer decodeText(
            ReadableByteBuf row, MutableInt length, ColumnDecoder column, Calendar zone, Context context) {
        byte[] sent = row.readBytes(length.get());
        // A stored BIT comes as bits, and a computed one, such as MAX(b), as digits. Only this flag tells them apart.
        boolean bits = column.getType() == DataType.BIT && (column.getFlags() & ColumnFlags.BINARY_COLLATION) == 0;
        return ByteBuffer.wrap(bits ? new BigInteger(1, sent).toString().getBytes(UTF_8) : sent);
    }

    @Override
    public ByteBuffer decodeBinary(
            ReadableByteBuf row, MutableInt length, ColumnDecoder column, Calendar zone, Context context)
            throws SQLDataException {
        throw new SQLDataException("Only the text protocol sends values as they are shown.");
    }

    /** So the driver calls none of the methods below. */
    @Override
    public boolean canEncode(Object value) {
        return false;
    }

    @Override
    public void encodeText(Writer writer, Context context, ByteBuffer value, Calendar zone, Long length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void encodeBinary(Writer writer, Context context, ByteBuffer value, Calendar zone, Long length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int getApproximateTextProtocolLength(ByteBuffer value, Long length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int getBinaryEncodeType() {
        throw new UnsupportedOperationException();
    }
}
