package dev.samerows.cli.internal.options;

import dev.samerows.Limits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters for the numbers that flags take. */
public final class Quantities {
  private static final String NUMBER = "([0-9]+(\\.[0-9]*)?|\\.[0-9]+)(e[0-9]{1,2})?";

  private Quantities() {}

  /** Bytes, where K, M, G and T are powers of 1,024. */
  public static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      String size = plain(text).replaceFirst("(?<=[kmgt])ib$|b$", "");
      return scaled(size, 1024, text, "a size such as 65536, 512M or 1.5G");
    }
  }

  /** A count, where K, M, G and T are powers of 1,000. */
  public static final class Count implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return scaled(plain(text), 1000, text, "a count such as 5000, 200K or 1e9");
    }
  }

  /** Seconds, with or without a fraction. */
  public static final class Seconds implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      String seconds = plain(text).replaceFirst("s$", "");
      return Duration.ofNanos(times(seconds, 1_000_000_000, text, "seconds such as 30 or 0.5"));
    }
  }

  /** Seconds that are a query's time limit. */
  public static final class Timeout implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Limits.defaults().withTimeout(new Seconds().convert(text)).timeout();
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("must be above 0 and at most a year, not '" + text + "'");
      }
    }
  }

  private static String plain(String text) {
    return text.strip().toLowerCase(Locale.ROOT).replace("_", "");
  }

  private static long scaled(String number, int base, String text, String expected) {
    int power = number.isEmpty() ? 0 : "kmgt".indexOf(number.charAt(number.length() - 1)) + 1;
    String digits = power == 0 ? number : number.substring(0, number.length() - 1);
    return times(digits, (long) Math.pow(base, power), text, expected);
  }

  private static long times(String number, long factor, String text, String expected) {
    if (!number.matches(NUMBER)) {
      throw new TypeConversionException("expected " + expected + ", not '" + text + "'");
    }
    try {
      BigDecimal value = new BigDecimal(number).multiply(BigDecimal.valueOf(factor));
      return value.setScale(0, RoundingMode.CEILING).longValueExact();
    } catch (ArithmeticException e) {
      throw new TypeConversionException("'" + text + "' is too large");
    }
  }
}
