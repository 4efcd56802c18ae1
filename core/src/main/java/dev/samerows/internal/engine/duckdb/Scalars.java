package dev.samerows.internal.engine.duckdb;

import dev.samerows.internal.hash.CanonicalText;
import dev.samerows.internal.hash.CellSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The canonical forms of DuckDB's rarer scalar types. Not thread-safe. */
final class Scalars {
  private static final int LARGEST_SMALL_SCALE = 18;
  private static final int OFFSET_BITS = 24;
  private static final int LARGEST_OFFSET = 16 * 3600 - 1;
  private static final int BIGNUM_HEADER = 3;

  private final CanonicalText text = new CanonicalText();

  void put(DuckType type, Vector values, int row, CellSink sink) {
    int at = row * type.bytes;
    switch (type) {
      case NULL -> sink.putNull();
      case FLOAT -> sink.putDouble(Float.intBitsToFloat(values.intAt(at)));
      case UBIGINT -> putWide(0, values.longAt(at), false, 0, sink);
      case HUGEINT, UHUGEINT ->
          putWide(
              values.longAt(at + Long.BYTES), values.longAt(at), type == DuckType.HUGEINT, 0, sink);
      case BIGNUM -> sink.putDecimal(new BigDecimal(bignum(values.copyString(row))));
      case DATE -> date(values.intAt(at)).writeTo(sink);
      case TIME -> text.time(values.longAt(at) * 1000).writeTo(sink);
      case TIME_NS -> text.time(values.longAt(at)).writeTo(sink);
      case TIME_TZ -> zonedTime(values.longAt(at)).writeTo(sink);
      case TIMESTAMP_S -> timestamp(values.longAt(at), 1, false).writeTo(sink);
      case TIMESTAMP_MS -> timestamp(values.longAt(at), 1000, false).writeTo(sink);
      case TIMESTAMP, TIMESTAMP_TZ ->
          timestamp(values.longAt(at), 1_000_000, type == DuckType.TIMESTAMP_TZ).writeTo(sink);
      case TIMESTAMP_NS, TIMESTAMP_TZ_NS ->
          timestamp(values.longAt(at), CanonicalText.SECOND, type == DuckType.TIMESTAMP_TZ_NS)
              .writeTo(sink);
      case INTERVAL ->
          text.interval(
                  values.intAt(at),
                  values.intAt(at + Integer.BYTES),
                  values.longAt(at + Long.BYTES))
              .writeTo(sink);
      // The top bit is stored flipped, so that UUIDs sort as signed numbers.
      case UUID ->
          text.uuid(values.longAt(at + Long.BYTES) ^ Long.MIN_VALUE, values.longAt(at))
              .writeTo(sink);
      case BIT -> bits(values.copyString(row)).writeTo(sink);
      default -> sink.putLong(integer(type, values, row));
    }
  }

  static long integer(DuckType type, Vector values, int row) {
    int at = row * type.bytes;
    return switch (type) {
      case BOOLEAN -> values.byteAt(at) == 0 ? 0 : 1;
      case TINYINT -> values.byteAt(at);
      case SMALLINT -> values.shortAt(at);
      case INTEGER -> values.intAt(at);
      case BIGINT -> values.longAt(at);
      case UTINYINT -> Byte.toUnsignedLong(values.byteAt(at));
      case USMALLINT -> Short.toUnsignedLong(values.shortAt(at));
      case UINTEGER -> Integer.toUnsignedLong(values.intAt(at));
      default -> throw new IllegalArgumentException(type + " is no small integer");
    };
  }

  static void putDecimal(DuckType storage, int scale, Vector values, int row, CellSink sink) {
    if (storage == DuckType.HUGEINT) {
      int at = row * storage.bytes;
      putWide(values.longAt(at + Long.BYTES), values.longAt(at), true, scale, sink);
    } else {
      sink.putDecimal(integer(storage, values, row), scale);
    }
  }

  private static void putWide(long upper, long lower, boolean signed, int scale, CellSink sink) {
    boolean fits = upper == lower >> 63 && (signed || upper == 0);
    if (fits && scale == 0) {
      sink.putLong(lower);
    } else if (fits && scale <= LARGEST_SMALL_SCALE) {
      sink.putDecimal(lower, scale);
    } else {
      byte[] digits = ByteBuffer.allocate(2 * Long.BYTES).putLong(upper).putLong(lower).array();
      sink.putDecimal(
          new BigDecimal(signed ? new BigInteger(digits) : new BigInteger(1, digits), scale));
    }
  }

  /** A header whose top bit is set unless negative, then the magnitude, inverted if negative. */
  private static BigInteger bignum(byte[] stored) {
    boolean negative = stored[0] >= 0;
    byte[] magnitude = Arrays.copyOfRange(stored, BIGNUM_HEADER, stored.length);
    for (int i = 0; negative && i < magnitude.length; i++) {
      magnitude[i] = (byte) ~magnitude[i];
    }
    return new BigInteger(negative ? -1 : 1, magnitude);
  }

  /** The first byte counts the unused bits at the start of the second. */
  private CanonicalText bits(byte[] stored) {
    for (int bit = Byte.SIZE + stored[0]; bit < Byte.SIZE * stored.length; bit++) {
      text.append((stored[bit >> 3] >> (7 - (bit & 7)) & 1) == 0 ? '0' : '1');
    }
    return text;
  }

  private CanonicalText date(int days) {
    return Math.abs(days) == Integer.MAX_VALUE ? infinity(days) : text.date(days);
  }

  private CanonicalText zonedTime(long packed) {
    int offset = LARGEST_OFFSET - (int) (packed & ((1 << OFFSET_BITS) - 1));
    return text.time((packed >>> OFFSET_BITS) * 1000).offset(offset);
  }

  private CanonicalText timestamp(long ticks, long ticksASecond, boolean zoned) {
    if (Math.abs(ticks) == Long.MAX_VALUE) {
      return infinity(ticks);
    }
    long nanos = Math.floorMod(ticks, ticksASecond) * (CanonicalText.SECOND / ticksASecond);
    text.timestamp(Math.floorDiv(ticks, ticksASecond), nanos);
    return zoned ? text.offset(0) : text;
  }

  private CanonicalText infinity(long sign) {
    return text.append(sign < 0 ? "-infinity" : "infinity");
  }
}
