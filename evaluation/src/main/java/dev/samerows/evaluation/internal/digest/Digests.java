package dev.samerows.evaluation.internal.digest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.internal.digest.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** Plain SHA-256 in hexadecimal. An object hashes each file once, and is not thread-safe. */
public final class Digests {
  private final Map<Path, String> known = new HashMap<>();

  /** Returns the digest of a text's UTF-8 bytes. */
  public static String ofText(String text) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(text.getBytes(UTF_8)));
  }

  /** Returns the digest of a file, as it was at the first call. */
  public String ofFile(Path file) throws IOException {
    String hex = known.get(file);
    if (hex == null) {
      try (InputStream in = Files.newInputStream(file)) {
        MessageDigest digest = Sha256.newDigest();
        in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        hex = HexFormat.of().formatHex(digest.digest());
      }
      known.put(file, hex);
    }
    return hex;
  }
}
