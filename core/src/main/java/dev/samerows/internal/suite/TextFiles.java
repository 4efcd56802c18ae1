package dev.samerows.internal.suite;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a suite's text files as editors save them: UTF-8 or UTF-16, with any line ends. */
public final class TextFiles {
  private static final long LARGEST_FILE = 256L << 20;

  private TextFiles() {}

  /**
   * Returns the text without a byte order mark, with every line ended by a line feed.
   *
   * @throws IOException with a message that names the file and the cause
   */
  public static String read(Path file) throws IOException {
    byte[] bytes = bytes(file);
    Charset charset = StandardCharsets.UTF_8;
    if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || bytes[1] == 0)) {
      charset = StandardCharsets.UTF_16LE;
    } else if (bytes.length >= 2 && ((bytes[0] == -2 && bytes[1] == -1) || bytes[0] == 0)) {
      charset = StandardCharsets.UTF_16BE;
    }
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    boolean invalid = charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
    String text = decoded.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
    if (invalid) {
      long line = 1 + text.chars().filter(c -> c == '\n').count();
      throw new IOException(file + ":" + line + ": not valid " + charset + "; save it as UTF-8");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static byte[] bytes(Path file) throws IOException {
    try {
      if (Files.size(file) <= LARGEST_FILE) {
        return Files.readAllBytes(file);
      }
    } catch (NoSuchFileException e) {
      throw new IOException(file + ": no such file", e);
    } catch (IOException e) {
      throw new IOException(file + ": cannot be read: " + e, e);
    }
    throw new IOException(file + ": larger than 256 MiB");
  }
}
