package dev.tenon.samples.dbx.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.SQLDataException;
import java.util.Calendar;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.client.util.MutableInt;
import org.mariadb.jdbc.plugin.Codec;
import org.mariadb.jdbc.util.constants.ColumnFlags;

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
        return ByteBuffer.wrap(
                column.getType() == DataType.BIT ? number(sent, column).getBytes(UTF_8) : sent);
    }

    /** A stored BIT comes as bits. A computed one, such as MAX(b), comes as bits or digits, and nothing says which. */
    private static String number(byte[] sent, ColumnDecoder column) {
        BigInteger bits = new BigInteger(1, sent);
        String digits = new String(sent, UTF_8);
        boolean computed = (column.getFlags() & ColumnFlags.BINARY_COLLATION) != 0;
        if (!computed || !digits.matches("0|[1-9]\\d*")) {
            return bits.toString();
        }
        long width = column.getColumnLength();
        boolean couldBeBits = sent.length == (width + 7) / 8 && bits.bitLength() <= width;
        return couldBeBits ? digits + " or " + bits + " [add + 0 to this BIT to tell]" : digits;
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
