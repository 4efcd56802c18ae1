package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Environment;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.bench.data.Hostile;
import dev.samerows.bench.data.Scratch;
import dev.samerows.bench.data.Shop;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "runaways",
    description = "Time each runaway's verdict, then run all at once and watch memory and disk.",
    footer = "%nExample: bench/run runaways --engine native")
final class Runaways extends Measurement {
  private static final String GOLD = "SELECT 1";
  private static final double ALLOWED_DELAY_SECONDS = 0.5;
  private static final double ALLOWED_CLEANUP_SECONDS = 30;
  private static final long ALLOWED_BYTES = 2_000_000_000L;
  private static final long SAMPLE_MILLIS = 20;

  private record Case(Environment environment, String name, String sql) {}

  @Option(
      names = "--engine",
      split = ",",
      paramLabel = "PATH",
      description = "native, jdbc or both.")
  List<EnginePath> paths = List.of(EnginePath.NATIVE, EnginePath.JDBC);

  @Option(names = "--timeout", description = "Seconds for each runaway alone.")
  double timeout = 2;

  @Option(names = "--together-timeout", description = "Seconds for each when they run together.")
  double togetherTimeout = (double) Limits.defaults().timeout().toSeconds();

  @Option(
      names = "--threads",
      description = "Threads when they run together. 0 gives each its own.")
  int threads;

  @Option(names = "--kind", description = "Only the runaways whose name contains this.")
  String kind = "";

  @Override
  void measure() throws IOException, SQLException, InterruptedException {
    requireUsage(Footprint.isAvailable(), "this command needs Linux's /proc");
    try (Scratch scratch = new Scratch()) {
      List<Case> cases = new ArrayList<>();
      for (Engine engine : List.of(Engine.SQLITE, Engine.DUCKDB)) {
        Environment shop = Environment.of(Shop.create(scratch, engine));
        for (Hostile.Runaway runaway : Hostile.runaways(engine)) {
          String name = engine.name().toLowerCase(Locale.ROOT) + " " + runaway.kind();
          if (name.contains(kind)) {
            cases.add(new Case(shop, name, runaway.sql()));
          }
        }
      }
      requireUsage(!cases.isEmpty(), "no runaway's name contains " + kind);
      for (EnginePath path : paths) {
        if (isAvailable(path)) {
          cases.forEach(runaway -> alone(path, runaway));
          together(path, cases);
        }
      }
    }
  }

  private boolean isAvailable(EnginePath path) {
    try (Judge judge = builder(path, timeout).build()) {
      print(describe(judge));
      return true;
    } catch (IllegalStateException absent) {
      check(false, "not measured: " + absent.getMessage());
      return false;
    }
  }

  private void alone(EnginePath path, Case runaway) {
    try (Judge judge = builder(path, timeout).build()) {
      // Opening the database is not the runaway's time.
      judge.compare(runaway.environment(), GOLD, "SELECT 2");
      long start = System.nanoTime();
      Verdict verdict = judge.compare(runaway.environment(), GOLD, runaway.sql());
      double seconds = secondsSince(start);
      double delay = Math.max(0, seconds - timeout);
      print(
          "  %-26s %-10s after %6.3f s, %5.3f s past the limit"
              .formatted(runaway.name(), verdict.outcome().label(), seconds, delay));
      check(delay <= ALLOWED_DELAY_SECONDS, path + " " + runaway.name() + " was late");
      checkStopped(path, runaway, verdict);
    }
  }

  private void together(EnginePath path, List<Case> cases) throws InterruptedException {
    Set<String> before = Footprint.temporaryFiles().keySet();
    long resident = 0;
    long disk = 0;
    int workers = threads == 0 ? cases.size() : threads;
    long start = System.nanoTime();
    try (Judge judge = builder(path, togetherTimeout).threads(workers).build()) {
      List<CompletableFuture<Verdict>> verdicts =
          cases.stream()
              .map(each -> judge.compareAsync(each.environment(), GOLD, each.sql()))
              .toList();
      do {
        Thread.sleep(SAMPLE_MILLIS);
        resident = Math.max(resident, Footprint.residentBytes());
        disk = Math.max(disk, newFiles(before).values().stream().mapToLong(size -> size).sum());
      } while (!verdicts.stream().allMatch(CompletableFuture::isDone));
      for (int index = 0; index < cases.size(); index++) {
        checkStopped(path, cases.get(index), verdicts.get(index).join());
      }
    }
    double seconds = secondsSince(start);
    // A worker inside one long engine step outlives close(), and frees its files after that step.
    long closed = System.nanoTime();
    while (!newFiles(before).isEmpty() && secondsSince(closed) < ALLOWED_CLEANUP_SECONDS) {
      Thread.sleep(SAMPLE_MILLIS);
    }
    Set<String> leftovers = newFiles(before).keySet();
    print(
        "  together on %d threads: %.1f s, peak resident %d MiB, peak temporary disk %d MiB"
            .formatted(workers, seconds, resident / MIB, disk / MIB));
    print("  %d files left %.2f s after closing".formatted(leftovers.size(), secondsSince(closed)));
    check(resident < ALLOWED_BYTES, path + " passed 2 GB of resident memory");
    check(disk < ALLOWED_BYTES, path + " passed 2 GB of temporary disk");
    check(leftovers.isEmpty(), path + " left " + leftovers);
  }

  private void checkStopped(EnginePath path, Case runaway, Verdict verdict) {
    check(
        verdict.outcome() == Outcome.TIMEOUT || verdict.outcome() == Outcome.TOO_LARGE,
        path + " " + runaway.name() + " met no limit: " + verdict);
  }

  private static Map<String, Long> newFiles(Set<String> before) {
    Map<String, Long> files = Footprint.temporaryFiles();
    files.keySet().removeAll(before);
    return files;
  }

  /** Without running to the end, a first wrong row would spare the limits their test. */
  private static Judge.Builder builder(EnginePath path, double seconds) {
    return Judge.builder(ResultComparators.set())
        .enginePath(path)
        .runToEnd(true)
        .limits(withTimeout(seconds));
  }
}
