package dev.samerows.evaluation.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        hex = HexFormat.of().formatHex(digest.digest());
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException("every Java platform has SHA-256", e);
      }
      known.put(file, hex);
    }
    return hex;
  }
}
