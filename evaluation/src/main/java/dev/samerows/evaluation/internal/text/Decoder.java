package dev.samerows.evaluation.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.evaluation.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/**
 * Turns bytes into characters. Unlike {@code InputStreamReader}, it finds the encoding, hands over
 * all the text before an invalid byte, and then names that byte's line.
 */
final class Decoder {
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final int BUFFER = 1 << 15;

  private final InputStream in;
  private final String source;
  private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).limit(0);
  private final CharBuffer chars = CharBuffer.allocate(BUFFER);
  private @Nullable CharsetDecoder decoder;
  private boolean ended;
  private long line = 1;
  private char previous = '\n';

  Decoder(InputStream in, String source) {
    this.in = in;
    this.source = source;
  }

  /**
   * Returns more text, valid until the next call, or null at the end. Waits only if it has none.
   */
  @Nullable CharBuffer next() {
    if (decoder == null) {
      decoder = start();
    }
    while (true) {
      CoderResult result = decoder.decode(bytes, chars.clear(), ended);
      dropMarksAndCountLines();
      if (chars.hasRemaining()) {
        return chars;
      }
      if (result.isError()) {
        throw invalid(decoder);
      }
      if (result.isUnderflow()) {
        if (ended) {
          return null;
        }
        fill();
      }
    }
  }

  private CharsetDecoder start() {
    while (!ended && bytes.remaining() < Encodings.SIGNATURE_BYTES) {
      fill();
    }
    String notText = Encodings.whyNotText(bytes.array(), bytes.limit());
    if (notText != null) {
      throw new InputException(source, "not text: " + notText);
    }
    return Encodings.detect(bytes.array(), bytes.limit()).newDecoder();
  }

  private void fill() {
    bytes.compact();
    try {
      int count = in.read(bytes.array(), bytes.position(), bytes.remaining());
      ended = count < 0;
      bytes.position(bytes.position() + Math.max(count, 0)).flip();
    } catch (IOException e) {
      throw new InputException(source, 0, "cannot be read: " + e.getMessage(), e);
    }
  }

  // Files joined with cat keep their marks, so one may start any line.
  private void dropMarksAndCountLines() {
    char[] text = chars.array();
    int kept = 0;
    char before = previous;
    for (int i = 0, end = chars.position(); i < end; i++) {
      char c = text[i];
      if (c == '\r' || (c == '\n' && before != '\r')) {
        line++;
      } else if (c == BYTE_ORDER_MARK && (before == '\n' || before == '\r')) {
        continue;
      }
      text[kept++] = c;
      before = c;
    }
    previous = before;
    chars.position(0).limit(kept);
  }

  private InputException invalid(CharsetDecoder failed) {
    String hint =
        failed.charset().equals(UTF_8)
            ? "save the file as UTF-8 (in Excel, \"CSV UTF-8\")"
            : "the file is cut short, or mixes encodings";
    return new InputException(
        source,
        line,
        "byte 0x%02X is not valid %s here; %s"
            .formatted(bytes.get(bytes.position()), failed.charset(), hint));
  }
}
