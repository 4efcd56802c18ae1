package dev.samerows.internal.hash;

import java.math.BigDecimal;

/** Gives all numbers that are mathematically equal one form. */
public final class ExactNumbers {
  private static final double TWO_TO_63 = 0x1p63;

  private ExactNumbers() {}

  /** Returns whether a double is exactly some long. */
  public static boolean isLong(double value) {
    // The cast saturates, so 2^63 would otherwise pass for Long.MAX_VALUE.
    return (double) (long) value == value && value != TWO_TO_63;
  }

  /**
   * Returns the first of Long, Double and BigDecimal without trailing zeros that holds the number
   * exactly.
   */
  public static Number canonical(Number number) {
    if (number instanceof Double real) {
      return isLong(real) ? (Number) real.longValue() : real;
    }
    if (!(number instanceof BigDecimal decimal)) {
      return number;
    }
    BigDecimal stripped = decimal.stripTrailingZeros();
    if (stripped.scale() <= 0 && stripped.precision() - (long) stripped.scale() <= 19) {
      if (stripped.toBigInteger().bitLength() < Long.SIZE) {
        return stripped.longValue();
      }
    }
    double nearest = stripped.doubleValue();
    if (Double.isFinite(nearest) && new BigDecimal(nearest).compareTo(stripped) == 0) {
      return nearest;
    }
    return stripped;
  }
}
