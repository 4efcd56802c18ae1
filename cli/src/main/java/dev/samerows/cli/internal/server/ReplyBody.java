package dev.samerows.cli.internal.server;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** The bytes of a reply. They have a bound, since a small request can ask for a huge answer. */
final class ReplyBody extends ByteArrayOutputStream {
  private static final int MOST_MEBIBYTES = 128;

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    if ((long) count + length > MOST_MEBIBYTES << 20) {
      throw new Refusal(413, "the reply would pass " + MOST_MEBIBYTES + " MiB; send fewer lines");
    }
    super.write(bytes, offset, length);
  }

  ByteBuffer view() {
    return ByteBuffer.wrap(buf, 0, count);
  }
}
