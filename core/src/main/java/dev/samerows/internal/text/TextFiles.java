package dev.samerows.internal.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text files as editors save them: UTF-8 or UTF-16, with any line ends. */
public final class TextFiles {
  private static final long LARGEST_FILE = 256L << 20;

  private TextFiles() {}

  /**
   * Returns the text without a byte order mark, with every line ended by a line feed.
   *
   * @throws IOException with a message that names the file and the cause
   */
  public static String read(Path file) throws IOException {
    DecodedText decoded = DecodedText.of(bytes(file));
    String text = decoded.text().replace("\r\n", "\n").replace('\r', '\n');
    if (decoded.fault() != null) {
      long line = 1 + text.chars().filter(c -> c == '\n').count();
      throw new IOException(file + ":" + line + ": " + decoded.fault());
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  private static byte[] bytes(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": a folder, where a file is needed");
    }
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
