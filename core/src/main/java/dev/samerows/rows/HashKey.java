package dev.samerows.rows;

import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The 128-bit key of row hashes. Hashes compare only under one key, and whoever writes the queries
 * must not know it. Immutable and thread-safe.
 */
public final class HashKey {
  private final long first;
  private final long second;

  private HashKey(long first, long second) {
    this.first = first;
    this.second = second;
  }

  /** Returns a new key from the system's source of randomness. */
  public static HashKey random() {
    SecureRandom random = new SecureRandom();
    return new HashKey(random.nextLong(), random.nextLong());
  }

  /** Returns the key with these two halves, for hashes that must agree across processes. */
  public static HashKey of(long first, long second) {
    return new HashKey(first, second);
  }

  /** Reads what {@link #toHex} wrote. */
  public static HashKey fromHex(String hex) {
    if (hex.length() != 32 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw new IllegalArgumentException("a hash key is 32 hexadecimal digits");
    }
    return of(
        HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
  }

  /** Returns the first half, SipHash's {@code k0}. */
  public long first() {
    return first;
  }

  /** Returns the second half, SipHash's {@code k1}. */
  public long second() {
    return second;
  }

  /** Returns the key as 32 hexadecimal digits. */
  public String toHex() {
    return HexFormat.of().toHexDigits(first) + HexFormat.of().toHexDigits(second);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HashKey that && first == that.first && second == that.second;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(first ^ second);
  }

  /** Hides the key, so that it reaches no log by accident. */
  @Override
  public String toString() {
    return "HashKey[hidden]";
  }
}
