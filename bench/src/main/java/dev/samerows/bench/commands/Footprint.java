package dev.samerows.bench.commands;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/** What this process holds, as Linux reports it. */
final class Footprint {
  private static final Path PROCESS = Path.of("/proc/self");

  private Footprint() {}

  static boolean isAvailable() {
    return Files.isReadable(PROCESS.resolve("status"));
  }

  static long residentBytes() {
    return 1024 * status(PROCESS, "VmRSS:");
  }

  /** Returns the most that another process has had resident, or 0 once it has ended. */
  static long peakResidentBytes(Process process) {
    try {
      return 1024 * status(Path.of("/proc/" + process.pid()), "VmHWM:");
    } catch (UncheckedIOException | NoSuchElementException ended) {
      return 0;
    }
  }

  /** Counts the engines' own threads too. */
  static long threads() {
    return status(PROCESS, "Threads:");
  }

  static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  static int openFiles() {
    return children(PROCESS.resolve("fd").toFile()).size();
  }

  /**
   * Returns the sizes of everything in the temporary folder, and of the open files that have been
   * unlinked: SQLite's temporary files are in no folder.
   */
  static Map<String, Long> temporaryFiles() {
    Map<String, Long> sizes = new HashMap<>();
    addTree(new File(System.getProperty("java.io.tmpdir")), sizes);
    for (File descriptor : children(PROCESS.resolve("fd").toFile())) {
      try {
        String target = Files.readSymbolicLink(descriptor.toPath()).toString();
        if (target.endsWith(" (deleted)")) {
          sizes.put(target, descriptor.length());
        }
      } catch (IOException closedMeanwhile) {
        // It holds no space any more.
      }
    }
    return sizes;
  }

  private static void addTree(File folder, Map<String, Long> sizes) {
    for (File child : children(folder)) {
      sizes.put(child.getPath(), child.isFile() ? child.length() : 0);
      if (!Files.isSymbolicLink(child.toPath())) {
        addTree(child, sizes);
      }
    }
  }

  private static List<File> children(File folder) {
    File[] children = folder.listFiles();
    return children == null ? List.of() : List.of(children);
  }

  private static long status(Path process, String field) {
    try (Stream<String> lines = Files.lines(process.resolve("status"))) {
      String line = lines.filter(each -> each.startsWith(field)).findFirst().orElseThrow();
      return Long.parseLong(line.replaceAll("\\D", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
