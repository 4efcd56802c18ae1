package dev.samerows.bench.commands;

import dev.samerows.bench.data.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "suite-speed",
    description =
        "Time, as whole processes, suite build against a baseline that judges the same file, and"
            + " judging on the suites against judging on the originals.",
    footer =
        "%nExample: bench/run suite-speed pairs.jsonl --databases databases --baseline 'python3 judge.py'")
final class SuiteSpeed extends Measurement {
  private static final double MOST_BUILD_RATIO = 5;
  private static final double MOST_JUDGING_RATIO = 2;
  private static final String SAMEROWS = "\"$SAMEROWS_ROOT/samerows\" ";
  private static final String JUDGE = SAMEROWS + "judge --comparator suite";

  @Parameters(paramLabel = "PAIRS", description = "The golds and candidates.")
  Path pairs;

  @Option(
      names = "--databases",
      required = true,
      paramLabel = "DIR",
      description = "Their originals.")
  Path databases;

  @Option(
      names = "--baseline",
      paramLabel = "COMMAND",
      description = "A shell command that takes what judge does.")
  @Nullable String baseline;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "The limit for a query.")
  String timeout = "2";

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
      seconds(scratch, JUDGE, databases, "--timeout", timeout);
      if (!Files.exists(suites)) {
        timeBuild(scratch, suites);
      }
      timeJudging(scratch, suites);
    }
  }

  private void timeBuild(Scratch scratch, Path suites) throws IOException, InterruptedException {
    double build =
        seconds(scratch, SAMEROWS + "suite build", databases, "--out", suites.toString());
    print("suite build: %.1f s".formatted(build));
    if (baseline != null) {
      double usual = seconds(scratch, baseline, databases, "--timeout", timeout);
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
      before[i] = seconds(scratch, JUDGE, databases, "--timeout", timeout);
      after[i] = seconds(scratch, JUDGE, suites, "--timeout", timeout);
    }
    Arrays.sort(before);
    Arrays.sort(after);
    double ratio = after[repeats / 2] / before[repeats / 2];
    print(
        "judge: %.2f s on the originals, %.2f s on the suites, %.2fx"
            .formatted(before[repeats / 2], after[repeats / 2], ratio));
    check(
        ratio <= MOST_JUDGING_RATIO,
        "judging on the suites takes over " + MOST_JUDGING_RATIO + "x");
  }

  private double seconds(Scratch scratch, String command, Path folder, String flag, String value)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
                "sh",
                "-c",
                command + " \"$@\"",
                "sh",
                pairs.toString(),
                "--databases",
                folder.toString(),
                flag,
                value)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(scratch.file("errors").toFile());
    builder.environment().put("SAMEROWS_ROOT", System.getProperty("samerows.root", "."));
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalArgumentException(
          command + " failed: " + Files.readString(scratch.file("errors")).strip());
    }
    return secondsSince(start);
  }
}
