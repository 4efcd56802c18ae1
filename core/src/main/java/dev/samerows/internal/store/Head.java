package dev.samerows.internal.store;

import dev.samerows.rows.HashKey;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The content of a cache's head file: its key, and what its map looked like when it was complete.
 *
 * @param mapId the random part of the map's name
 * @param mapBytes the map's length, or 0 if the map is not to be trusted
 */
record Head(HashKey key, long mapId, long mapBytes, int preambleBytes, int preambleCrc) {
  /** The version of everything in a cache folder. It is part of the files' names. */
  static final int FORMAT = 1;

  private static final byte[] MAGIC =
      ("samerows gold cache " + FORMAT + "\n").getBytes(StandardCharsets.US_ASCII);
  private static final int BYTES = MAGIC.length + 4 * Long.BYTES + 3 * Integer.BYTES;

  /** Describes a map that is complete. */
  static Head of(HashKey key, long mapId, Path map, int preambleBytes) throws IOException {
    return new Head(key, mapId, Files.size(map), preambleBytes, crcOfStart(map, preambleBytes));
  }

  /**
   * Returns the head in a file, or null if the file is empty or damaged.
   *
   * @throws IOException if something else wrote the file
   */
  static @Nullable Head read(RandomAccessFile file) throws IOException {
    byte[] bytes = new byte[(int) Math.min(file.length(), BYTES)];
    file.seek(0);
    file.readFully(bytes);
    int shared = Math.min(bytes.length, MAGIC.length);
    if (!Arrays.equals(bytes, 0, shared, MAGIC, 0, shared)) {
      throw new IOException("its head file has foreign content, and was left alone");
    }
    if (bytes.length < BYTES) {
      return null;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).position(MAGIC.length);
    HashKey key = HashKey.of(in.getLong(), in.getLong());
    Head head = new Head(key, in.getLong(), in.getLong(), in.getInt(), in.getInt());
    return in.getInt() == crc(bytes, BYTES - Integer.BYTES) ? head : null;
  }

  void write(RandomAccessFile file) throws IOException {
    ByteBuffer out = ByteBuffer.allocate(BYTES).put(MAGIC);
    out.putLong(key.first()).putLong(key.second());
    out.putLong(mapId).putLong(mapBytes).putInt(preambleBytes).putInt(preambleCrc);
    out.putInt(crc(out.array(), out.position()));
    file.seek(0);
    file.write(out.array());
  }

  /** Returns a head that makes the next process start a new map. */
  Head condemned() {
    return new Head(key, mapId, 0, 0, 0);
  }

  /** Returns whether the parts of a map that never change are as they were. */
  boolean describes(Path map) throws IOException {
    return mapBytes > 0
        && Files.isRegularFile(map, LinkOption.NOFOLLOW_LINKS)
        && Files.size(map) == mapBytes
        && crcOfStart(map, preambleBytes) == preambleCrc;
  }

  private static int crcOfStart(Path file, int length) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] start = new byte[length];
      in.readFully(start);
      return crc(start, length);
    }
  }

  private static int crc(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
