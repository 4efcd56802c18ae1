package dev.samerows.testing;

import dev.samerows.rows.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Values that crowd the borders where equality is easy to get wrong. */
public final class RandomValues {
  private static final List<Value.Kind> KINDS = List.of(Value.Kind.values());
  private static final long[] INTEGERS = {
    0, 1, -1, 2, 10, 1L << 32, 1L << 53, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE
  };
  private static final double[] REALS = {
    0.0, -0.0, 1, -1, 0.5, 0.1, 10, 0x1p53, 0x1p63, -0x1p63, 1e300, Double.POSITIVE_INFINITY
  };
  private static final String[] DECIMALS = {
    "0.00",
    "1.0",
    "0.50",
    "0.1",
    "0.10",
    "1E+1",
    "9223372036854775808",
    "9223372036854775809",
    "9007199254740993",
    "9007199254740992.5",
    "123456789012345678901234567890.1"
  };
  private static final int[] LENGTHS = {0, 1, 2, 3, 4, 7, 8, 9, 12, 13, 16, 239, 240, 511, 520};

  private RandomValues() {}

  /** Returns a value that both engines can store. */
  public static Value storable(Random random, Value.Kind kind) {
    return switch (kind) {
      case INTEGER -> Value.ofLong(INTEGERS[random.nextInt(INTEGERS.length)]);
      case REAL -> Value.ofDouble(REALS[random.nextInt(REALS.length)]);
      case TEXT -> Value.ofText(text(random));
      case BLOB -> Value.ofBlob(Value.ofText(text(random)).asBytes());
      default -> Value.NULL;
    };
  }

  public static Value any(Random random) {
    Value.Kind kind = KINDS.get(random.nextInt(KINDS.size()));
    return switch (kind) {
      case DECIMAL -> Value.ofDecimal(new BigDecimal(DECIMALS[random.nextInt(DECIMALS.length)]));
      case LIST -> Value.ofList(row(random, random.nextInt(3)));
      default -> storable(random, kind);
    };
  }

  public static List<Value> row(Random random, int width) {
    List<Value> row = new ArrayList<>();
    while (row.size() < width) {
      row.add(any(random));
    }
    return row;
  }

  private static String text(Random random) {
    int length = LENGTHS[random.nextInt(LENGTHS.length)];
    String last = List.of("", "\0", "é", "z").get(random.nextInt(4));
    return "abcdefghijk".repeat(50).substring(0, length) + last;
  }
}
