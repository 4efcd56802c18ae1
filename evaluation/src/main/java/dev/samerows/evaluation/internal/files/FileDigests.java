package dev.samerows.evaluation.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** Hashes files, each of them once. Not thread-safe. */
public final class FileDigests {
  private final Map<Path, String> known = new HashMap<>();

  /** Returns a file's SHA-256 in hexadecimal. */
  public String sha256(Path file) throws IOException {
    String hex = known.get(file);
    if (hex == null) {
      try (InputStream in = Files.newInputStream(file)) {
        MessageDigest digest = newDigest();
        in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        hex = HexFormat.of().formatHex(digest.digest());
      }
      known.put(file, hex);
    }
    return hex;
  }

  /** Returns the SHA-256 of a text's UTF-8 bytes in hexadecimal. Any thread may call this. */
  public static String ofText(String text) {
    return HexFormat.of().formatHex(newDigest().digest(text.getBytes(StandardCharsets.UTF_8)));
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }
}
