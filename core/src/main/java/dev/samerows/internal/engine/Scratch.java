package dev.samerows.internal.engine;

import dev.samerows.DatabaseException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A judge's private temporary folder, made on first use and removed on close. Thread-safe. */
public final class Scratch implements AutoCloseable {
  private static final String SPILL = "spill";

  private final AtomicLong names = new AtomicLong();
  private volatile @Nullable Path folder;
  private volatile boolean closed;

  /** Returns an unused path for a private copy of a database. */
  public Path newDatabase() {
    return folder().resolve("database-" + names.incrementAndGet());
  }

  /** Returns an unused path for a folder that an engine makes if a query spills to disk. */
  public Path newSpillFolder() {
    return folder().resolve(SPILL).resolve(Long.toString(names.incrementAndGet()));
  }

  /** Returns the size of all that is in the spill folders. */
  public long spilledBytes() {
    Path root = folder;
    return root == null ? 0 : size(root.resolve(SPILL).toFile());
  }

  /** Returns whether the judge has closed, so that work on its files is in vain. */
  public boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void close() {
    closed = true;
    Path root = folder;
    if (root != null) {
      delete(root.toFile());
    }
  }

  private synchronized Path folder() {
    Path root = folder;
    if (closed) {
      throw new IllegalStateException("the judge is closed");
    }
    if (root == null) {
      try {
        root = Files.createTempDirectory("samerows-").toRealPath();
        Files.createDirectory(root.resolve(SPILL));
      } catch (IOException e) {
        throw new DatabaseException("cannot make a folder in java.io.tmpdir: " + e, e);
      }
      folder = root;
    }
    return root;
  }

  // java.io.File, unlike Files.walk, does not mind entries that vanish while it looks.
  private static long size(File file) {
    File[] entries = file.listFiles();
    if (entries == null) {
      return file.length();
    }
    long bytes = 0;
    for (File entry : entries) {
      bytes += size(entry);
    }
    return bytes;
  }

  private static void delete(File file) {
    File[] entries = file.listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      delete(entry);
    }
    if (!file.delete() && file.exists()) {
      System.getLogger("dev.samerows").log(System.Logger.Level.WARNING, "cannot remove {0}", file);
    }
  }
}
