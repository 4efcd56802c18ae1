package dev.samerows.comparators.internal.python;

import dev.samerows.rows.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Values as Python's {@code str} prints them. The official evaluators sort by this text. */
public final class PrintedForm {
  // No two decimals of up to this many digits read as the same normal double.
  private static final int SAFE_DIGITS = 15;

  private PrintedForm() {}

  /** Returns a cell's printed form. Kinds that SQLite lacks print as plain digits and brackets. */
  public static String of(Value value) {
    return switch (value.kind()) {
      case NULL -> "None";
      case INTEGER -> Long.toString(value.asLong());
      case REAL -> of(value.asDouble());
      case DECIMAL -> value.asDecimal().toPlainString();
      case TEXT -> value.asText();
      case BLOB -> of(value.asBytes());
      case LIST ->
          value.asList().stream().map(PrintedForm::of).collect(Collectors.joining(", ", "[", "]"));
    };
  }

  /** Returns the shortest digits that read back as a double: {@code 0.1}, {@code 1e-05}. */
  public static String of(double value) {
    if (Double.isNaN(value)) {
      return "nan";
    }
    String sign = Math.copySign(1.0, value) < 0 ? "-" : "";
    if (Double.isInfinite(value) || value == 0) {
      return sign + (value == 0 ? "0.0" : "inf");
    }
    BigDecimal decimal = shortest(Math.abs(value));
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent >= -4 && exponent < 16) {
      return sign + decimal.toPlainString() + (decimal.scale() > 0 ? "" : ".0");
    }
    return sign
        + decimal.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** Returns bytes as a literal: {@code b'a\x00'}. */
  public static String of(byte[] bytes) {
    char quote = contains(bytes, '\'') && !contains(bytes, '"') ? '"' : '\'';
    StringBuilder text = new StringBuilder(bytes.length + 3).append('b').append(quote);
    for (byte b : bytes) {
      if (b == quote || b == '\\') {
        text.append('\\').append((char) b);
      } else if (b >= ' ' && b <= '~') {
        text.append((char) b);
      } else {
        text.append(
            switch (b) {
              case '\t' -> "\\t";
              case '\n' -> "\\n";
              case '\r' -> "\\r";
              default -> "\\x" + HexFormat.of().toHexDigits(b);
            });
      }
    }
    return text.append(quote).toString();
  }

  /** Returns a finite double with fixed decimals, rounding its exact value with ties to even. */
  public static String fixed(double value, int decimals) {
    return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
  }

  /** Orders texts by code point, as Python does. {@link String#compareTo} orders UTF-16 units. */
  public static int compare(String left, String right) {
    int common = Math.min(left.length(), right.length());
    for (int i = 0; i < common; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  /** Java's own digits always read back, but before JDK 19 they are not always the fewest. */
  private static BigDecimal shortest(double positive) {
    boolean normal = positive >= Double.MIN_NORMAL;
    BigDecimal quick = BigDecimal.valueOf(positive).stripTrailingZeros();
    if (normal && quick.precision() <= SAFE_DIGITS) {
      return quick;
    }
    BigDecimal exact = new BigDecimal(positive);
    for (int digits = normal ? SAFE_DIGITS : 1; ; digits++) {
      BigDecimal nearest = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      if (readsAs(nearest, positive)) {
        return nearest.stripTrailingZeros();
      }
      // At a power of two the gap above is twice the gap below, so a farther decimal can fit.
      BigDecimal above = exact.round(new MathContext(digits, RoundingMode.UP));
      if (readsAs(above, positive)) {
        return above.stripTrailingZeros();
      }
    }
  }

  private static boolean readsAs(BigDecimal decimal, double value) {
    return Double.parseDouble(decimal.toString()) == value;
  }

  private static boolean contains(byte[] bytes, char wanted) {
    for (byte b : bytes) {
      if (b == wanted) {
        return true;
      }
    }
    return false;
  }
}
