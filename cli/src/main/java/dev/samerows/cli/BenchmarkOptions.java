package dev.samerows.cli;

import dev.samerows.EnginePath;
import dev.samerows.evaluation.html.HtmlReport;
import dev.samerows.evaluation.report.BenchmarkResult;
import dev.samerows.evaluation.report.JsonReport;
import dev.samerows.evaluation.report.PerItemFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every benchmark command adds to the official ones. A picocli mixin. */
final class BenchmarkOptions {
  private static final int MOST_THREADS = 4096;

  @Option(
      names = "--per-item",
      paramLabel = "FILE",
      description = "Write each item's score and outcome, tab-separated.")
  private @Nullable Path perItem;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a JSON report with the engine's version and the databases' hashes.")
  private @Nullable Path report;

  @Option(names = "--html", paramLabel = "FILE", description = "Write a report as one HTML page.")
  private @Nullable Path html;

  @Option(
      names = "--engine",
      paramLabel = "auto|native|jdbc",
      description = "The system's SQLite (native) or the driver's own (jdbc). Default: auto.")
  private EnginePath engine = EnginePath.AUTO;

  @Option(names = "--threads", paramLabel = "N", description = "How many queries run at once.")
  private @Nullable Integer threads;

  /** Returns whether an output shows how a mismatch's rows differ. */
  boolean explains() {
    return html != null;
  }

  EnginePath engine() {
    return engine;
  }

  /** Returns {@code --threads}, or else the command's own default. */
  int threads(int otherwise) {
    int count = threads == null ? otherwise : threads;
    if (count < 1 || count > MOST_THREADS) {
      throw new CommandException(
          "the number of threads must be at least 1 and at most " + MOST_THREADS + ": " + count);
    }
    return count;
  }

  /** Returns a flag's number of seconds as a time limit. */
  static Duration seconds(String flag, double seconds) {
    if (!(seconds >= 1e-9 && seconds <= Duration.ofDays(365).toSeconds())) {
      throw new CommandException(flag + " must be above 0 seconds and at most a year: " + seconds);
    }
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }

  /** Refuses, before a long run, an output that cannot be written or would replace an input. */
  void checkOutputs(@Nullable Path... inputs) throws IOException {
    checkOutput("--per-item", perItem, inputs);
    checkOutput("--report", report, inputs);
    if (perItem != null && report != null && isSameFile(perItem, report)) {
      throw new CommandException("--per-item and --report name the same file: " + report);
    }
    checkOutput("--html", html, inputs);
    for (Path other : new Path[] {perItem, report}) {
      if (html != null && other != null && isSameFile(html, other)) {
        throw new CommandException("--html and another output name the same file: " + html);
      }
    }
  }

  /** Runs an evaluator. Its judge refuses to start if the path that was pinned is absent. */
  BenchmarkResult run(Supplier<BenchmarkResult> evaluation) {
    try {
      return evaluation.get();
    } catch (IllegalStateException e) {
      throw engine == EnginePath.NATIVE ? new CommandException(e.getMessage(), e) : e;
    }
  }

  /** Prints the official output and the warnings, and writes the files that were asked for. */
  void publish(BenchmarkResult result, Console console) throws IOException {
    console.out().print(result.officialOutput());
    console.out().flush();
    for (String warning : result.warnings()) {
      console.err().println("samerows: warning: " + warning);
    }
    Path[] databases = result.databases().toArray(new Path[0]);
    if (perItem != null) {
      checkOutput("--per-item", perItem, databases);
      PerItemFile.write(result, perItem);
    }
    if (report != null) {
      checkOutput("--report", report, databases);
      JsonReport.write(result, report);
    }
    if (html != null) {
      OutputFiles.write(html, HtmlReport.of(result)::write);
    }
  }

  static void checkOutput(String flag, @Nullable Path file, @Nullable Path... inputs)
      throws IOException {
    if (file == null) {
      return;
    }
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new CommandException(flag + " " + file + ": a folder, not a file");
    }
    if (!Files.isDirectory(folder)) {
      throw new CommandException(flag + " " + file + ": no such folder: " + folder);
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new CommandException(flag + " " + file + ": cannot be written");
    }
    for (Path input : inputs) {
      if (input != null && isSameFile(file, input)) {
        throw new CommandException(flag + " " + file + ": would overwrite an input");
      }
    }
  }

  private static boolean isSameFile(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isRegularFile(one) && Files.isSameFile(one, other)
        : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }
}
