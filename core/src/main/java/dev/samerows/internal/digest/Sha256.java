package dev.samerows.internal.digest;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256 of a list of fields, framed so that no two lists give the same input. */
public final class Sha256 {
  /** The length of a digest. */
  public static final int BYTES = 32;

  private final MessageDigest digest = newDigest();

  /** Returns a plain digest, which frames nothing. */
  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }

  /** Adds a number. */
  public Sha256 add(long number) {
    digest.update(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    return this;
  }

  /** Adds bytes, and their length. */
  public Sha256 add(byte[] bytes) {
    add(bytes.length);
    digest.update(bytes);
    return this;
  }

  /** Adds the chars themselves: an encoder would turn every lone surrogate into "?". */
  public Sha256 add(String text) {
    ByteBuffer chars = ByteBuffer.allocate(Character.BYTES * text.length());
    chars.asCharBuffer().put(text);
    return add(chars.array());
  }

  /** Returns the digest of the fields. */
  public byte[] finish() {
    return digest.digest();
  }
}
