package dev.samerows.internal.hash;

import java.math.BigDecimal;

/** Takes the cells of a row from an engine. Bytes are lent for the call only. */
public interface CellSink {
  /** Takes a NULL. */
  void putNull();

  /** Takes an integer. */
  void putLong(long value);

  /** Takes a real. */
  void putDouble(double value);

  /** Takes the decimal {@code unscaled / 10^scale}, for a scale from 0 to 18. */
  void putDecimal(long unscaled, int scale);

  /** Takes a decimal of any size. */
  void putDecimal(BigDecimal value);

  /** Takes text or a blob from the heap. */
  void putBytes(boolean text, byte[] bytes, int offset, int length);

  /** Takes text or a blob that lies in native memory. Only the native paths call this. */
  void putNativeBytes(boolean text, long address, int length);

  /** Joins the last {@code count} values into one list. */
  void endList(int count);
}
