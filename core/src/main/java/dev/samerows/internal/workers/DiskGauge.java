package dev.samerows.internal.workers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongSupplier;

/**
 * Temporary disk: DuckDB's spill folders, and SQLite's files, which it unlinks as it opens them.
 */
final class DiskGauge implements Gauge {
  private static final String SQLITE_PREFIX = "/etilqs_";

  private final LongSupplier spilledBytes;

  DiskGauge(LongSupplier spilledBytes) {
    this.spilledBytes = spilledBytes;
  }

  @Override
  public Baseline baseline() {
    // Temporary files end with their query, so all that exist count.
    return () -> spilledBytes.getAsLong() + unlinkedBytes();
  }

  @Override
  public long takenByThread(Path procFolder) {
    long written = ProcFiles.field(ProcFiles.read(procFolder.resolve("io")), "wchar:");
    return written < 0 ? UNKNOWN : written;
  }

  private static long unlinkedBytes() {
    File[] descriptors = new File("/proc/self/fd").listFiles();
    long bytes = 0;
    for (File descriptor : descriptors == null ? new File[0] : descriptors) {
      bytes += isSqliteTemporary(descriptor) ? descriptor.length() : 0;
    }
    return bytes;
  }

  private static boolean isSqliteTemporary(File descriptor) {
    try {
      return Files.readSymbolicLink(descriptor.toPath()).toString().contains(SQLITE_PREFIX);
    } catch (IOException closedMeanwhile) {
      return false;
    }
  }
}
