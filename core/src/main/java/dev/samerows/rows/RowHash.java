package dev.samerows.rows;

import java.util.HexFormat;

/**
 * A 128-bit keyed hash, of one row or of a whole result. Immutable and thread-safe.
 *
 * @param high the upper 64 bits
 * @param low the lower 64 bits
 */
public record RowHash(long high, long low) {
  /** Returns the hash as 32 hexadecimal digits. */
  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
  }
}
