package dev.samerows.bench.commands;

import dev.samerows.bench.data.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "suite-speed",
    description =
        "Time, as whole processes, suite build against a baseline that judges the same file, and"
            + " judging on the suites against judging on the originals.",
    footer =
        "%nExample: bench/run suite-speed pairs.jsonl --databases databases --timeout 2 --baseline 'python3 judge.py'")
final class SuiteSpeed extends Measurement {
  private static final double MOST_BUILD_RATIO = 5;
  private static final double MOST_JUDGING_RATIO = 2;
  private static final String JUDGE = Workload.LAUNCHER + " judge --comparator suite";

  @Mixin Workload workload = new Workload();

  @Option(
      names = "--baseline",
      paramLabel = "COMMAND",
      description = "A shell command that takes what judge does.")
  @Nullable String baseline;

  @Option(
      names = "--repeats",
      description = "Timed runs of judge on each side, of which the median counts.")
  int repeats = 3;

  @Option(
      names = "--suites",
      paramLabel = "DIR",
      description = "Keep the suites here. If it exists, only judging on them is timed.")
  @Nullable Path kept;

  @Override
  void measure() throws IOException, InterruptedException {
    requireUsage(repeats > 0, "--repeats must be at least 1");
    try (Scratch scratch = new Scratch()) {
      Path suites = kept == null ? scratch.file("suites") : kept;
      // This untimed run builds what is stale, and brings the databases into memory.
      workload.secondsJudging(JUDGE, workload.databases, scratch);
      if (!Files.exists(suites)) {
        timeBuild(scratch, suites);
      }
      timeJudging(scratch, suites);
    }
  }

  private void timeBuild(Scratch scratch, Path suites) throws IOException, InterruptedException {
    double build =
        workload.seconds(
            Workload.LAUNCHER + " suite build",
            workload.databases,
            scratch,
            "--out",
            suites.toString());
    print("suite build: %.1f s".formatted(build));
    if (baseline != null) {
      double usual = workload.secondsJudging(baseline, workload.databases, scratch);
      print("baseline: %.1f s, so the build takes %.2fx".formatted(usual, build / usual));
      check(
          build <= MOST_BUILD_RATIO * usual,
          "the build takes over " + MOST_BUILD_RATIO + "x the baseline");
    }
  }

  private void timeJudging(Scratch scratch, Path suites) throws IOException, InterruptedException {
    double[] before = new double[repeats];
    double[] after = new double[repeats];
    for (int i = 0; i < repeats; i++) {
      before[i] = workload.secondsJudging(JUDGE, workload.databases, scratch);
      after[i] = workload.secondsJudging(JUDGE, suites, scratch);
    }
    double ratio = median(after) / median(before);
    print(
        "judge: %.2f s on the originals, %.2f s on the suites, %.2fx"
            .formatted(median(before), median(after), ratio));
    check(
        ratio <= MOST_JUDGING_RATIO,
        "judging on the suites takes over " + MOST_JUDGING_RATIO + "x");
  }
}
