package dev.samerows.internal.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other processes out of a cache. Unlike Chronicle's own locks, which are words in its file,
 * the system frees this one when its holder dies. Not thread-safe.
 */
final class FolderLock {
  private static final long PAUSE_NANOS = 100_000;

  private final FileChannel channel;
  private boolean holderIsStuck;

  FolderLock(FileChannel channel) {
    this.channel = channel;
  }

  /**
   * Returns the lock, or null if it stayed taken. A holder that outlasts one wait, such as a
   * suspended process, is not waited for again.
   */
  @Nullable FileLock acquire(Duration patience) throws IOException {
    long start = System.nanoTime();
    FileLock lock = tryLock();
    while (lock == null && !holderIsStuck && System.nanoTime() - start < patience.toNanos()) {
      LockSupport.parkNanos(PAUSE_NANOS);
      lock = tryLock();
    }
    holderIsStuck = lock == null;
    return lock;
  }

  // The blocking lock() has no time limit, and an interrupt during it would close the channel.
  private @Nullable FileLock tryLock() throws IOException {
    try {
      return channel.tryLock();
    } catch (OverlappingFileLockException heldByAnotherClassLoader) {
      return null;
    }
  }
}
