package dev.samerows.evaluation.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Tells from its first bytes what an input is. */
final class Encodings {
  /** How many bytes are enough to see any byte-order mark. */
  static final int SIGNATURE_BYTES = 4;

  private static final int SAMPLE_BYTES = 512;

  private Encodings() {}

  static Charset detect(byte[] bytes, int length) {
    String start = start(bytes, length);
    if (start.startsWith("\377\376\0\0")) {
      return Charset.forName("UTF-32LE");
    }
    if (start.startsWith("\0\0\376\377")) {
      return Charset.forName("UTF-32BE");
    }
    if (start.startsWith("\377\376")) {
      return UTF_16LE;
    }
    if (start.startsWith("\376\377")) {
      return UTF_16BE;
    }
    // With no mark, UTF-16 shows in the zero half of each ASCII character.
    int[] zeros = new int[2];
    for (int i = 0; i < start.length(); i++) {
      if (start.charAt(i) == 0) {
        zeros[i % 2]++;
      }
    }
    if (Math.abs(zeros[1] - zeros[0]) * 8 <= start.length()) {
      return UTF_8;
    }
    return zeros[1] > zeros[0] ? UTF_16LE : UTF_16BE;
  }

  /** Says what to do about a file that is often mistaken for text, or returns null. */
  static @Nullable String whyNotText(byte[] bytes, int length) {
    String start = start(bytes, length);
    if (start.startsWith("\037\213")) {
      return "it is compressed with gzip; unpack it first";
    }
    if (start.startsWith("PK\3\4") || start.startsWith("\320\317\021\340")) {
      return "it is a workbook or a ZIP archive; save it as CSV, or unpack it";
    }
    if (start.startsWith("PAR1\025")) {
      return "it is Parquet, which only a file of pairs can be, and not through a pipe";
    }
    if (start.startsWith("SQLite format 3\0")) {
      return "it is a SQLite database";
    }
    return null;
  }

  private static String start(byte[] bytes, int length) {
    return new String(bytes, 0, Math.min(length, SAMPLE_BYTES), ISO_8859_1);
  }
}
