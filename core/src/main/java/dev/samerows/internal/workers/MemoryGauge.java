package dev.samerows.internal.workers;

import java.nio.file.Path;

/**
 * Native memory. Neither SQLite build can be asked: the driver's keeps no count, and the system's
 * only at the price of a mutex around every allocation.
 */
final class MemoryGauge implements Gauge {
  private static final Path STATUS = Path.of("/proc/self/status");
  private static final int MINOR_FAULTS_AFTER_NAME = 7;

  private record Reading(long resident, long mappedOutsideHeap) {}

  private final long pageBytes =
      1024 * ProcFiles.field(ProcFiles.read(Path.of("/proc/self/smaps")), "KernelPageSize:");
  // Where any page may be a huge one, counting faults says nothing of size.
  private final boolean faultsAreSized =
      pageBytes > 0
          && !ProcFiles.read(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"))
              .contains("[always]");

  @Override
  public Baseline baseline() {
    return new Baseline() {
      // What others free meanwhile, such as an ended thread's stack, must not hide a query's
      // growth.
      private Reading lowest = read();

      // Resident memory also grows when the heap is touched, and mapped memory when a thread
      // starts.
      // Only memory that was allocated and used raises both.
      @Override
      public long growth() {
        Reading now = read();
        lowest =
            new Reading(
                Math.min(lowest.resident(), now.resident()),
                Math.min(lowest.mappedOutsideHeap(), now.mappedOutsideHeap()));
        return Math.min(
            now.resident() - lowest.resident(),
            now.mappedOutsideHeap() - lowest.mappedOutsideHeap());
      }
    };
  }

  @Override
  public long takenByThread(Path procFolder) {
    if (!faultsAreSized) {
      return UNKNOWN;
    }
    String stat = ProcFiles.read(procFolder.resolve("stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).trim().split(" ", -1);
    long faults =
        fields.length > MINOR_FAULTS_AFTER_NAME
            ? Long.parseLong(fields[MINOR_FAULTS_AFTER_NAME])
            : 0;
    // Every thread has faulted by now, so a zero comes from a kernel that does not count.
    return faults == 0 ? UNKNOWN : pageBytes * faults;
  }

  private static Reading read() {
    String status = ProcFiles.read(STATUS);
    long anonymous = ProcFiles.field(status, "RssAnon:");
    return new Reading(
        1024 * (anonymous < 0 ? ProcFiles.field(status, "VmRSS:") : anonymous),
        1024 * ProcFiles.field(status, "VmData:") - Runtime.getRuntime().totalMemory());
  }
}
