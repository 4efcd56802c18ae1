package dev.samerows.spark;

import java.io.IOException;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local files under the scheme {@code remote}, with a note of each that is opened. */
public final class RemoteFiles extends RawLocalFileSystem {
  static final Queue<String> OPENED = new ConcurrentLinkedQueue<>();
  static final AtomicInteger FAILURES_TO_COME = new AtomicInteger();

  @Override
  public URI getUri() {
    return URI.create("remote:///");
  }

  @Override
  public String getScheme() {
    return "remote";
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    if (FAILURES_TO_COME.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
      throw new IOException("the connection was lost");
    }
    OPENED.add(file.getName());
    return super.open(file, bufferSize);
  }
}
