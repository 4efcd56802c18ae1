package dev.samerows.comparators.internal.python;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** Python's rules for white space and for decoding text. */
public final class PythonText {
  private PythonText() {}

  /** Returns whether Python counts a character as white space. Java leaves out four of them. */
  public static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
  }

  /** Returns a text without the white space at its ends. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Returns the bytes without those that are not valid UTF-8: the same array if all are valid. */
  public static byte[] withoutInvalidBytes(byte[] utf8) {
    if (isAscii(utf8)) {
      return utf8;
    }
    CharBuffer text = CharBuffer.allocate(utf8.length);
    StandardCharsets.UTF_8
        .newDecoder()
        .onMalformedInput(CodingErrorAction.IGNORE)
        .decode(ByteBuffer.wrap(utf8), text, true);
    byte[] valid = text.flip().toString().getBytes(StandardCharsets.UTF_8);
    return valid.length == utf8.length ? utf8 : valid;
  }

  /** Returns whether bytes are valid UTF-8, without overlong forms or encoded surrogates. */
  public static boolean isValid(byte[] utf8) {
    return withoutInvalidBytes(utf8).length == utf8.length;
  }

  private static boolean isAscii(byte[] bytes) {
    for (byte b : bytes) {
      if (b < 0) {
        return false;
      }
    }
    return true;
  }
}
