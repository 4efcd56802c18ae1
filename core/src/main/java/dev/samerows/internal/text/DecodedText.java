package dev.samerows.internal.text;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes read as UTF-8, or as UTF-16 where the first two show that.
 *
 * @param text all that comes before the first invalid byte, with any byte order mark
 * @param fault why the rest cannot be read, or null if the text is whole
 */
public record DecodedText(String text, @Nullable String fault) {
  /** Decodes a whole file. */
  public static DecodedText of(byte[] bytes) {
    Charset charset = charsetOf(bytes);
    CharBuffer text = CharBuffer.allocate(bytes.length);
    boolean invalid = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
    return new DecodedText(
        text.flip().toString(), invalid ? "not valid " + charset + "; save it as UTF-8" : null);
  }

  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || bytes[1] == 0)) {
      return StandardCharsets.UTF_16LE;
    }
    if (bytes.length >= 2 && ((bytes[0] == -2 && bytes[1] == -1) || bytes[0] == 0)) {
      return StandardCharsets.UTF_16BE;
    }
    return StandardCharsets.UTF_8;
  }
}
