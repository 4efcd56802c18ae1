package dev.samerows.cli.internal.options;

import dev.samerows.Limits;
import dev.samerows.cli.internal.terminal.CommandException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin with a flag for each setting of {@link Limits}. */
public final class LimitOptions {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = Quantities.Seconds.class,
      description = "Time for one query on one member (default: 30).")
  private @Nullable Duration timeout;

  @Option(
      names = "--max-sql-length",
      paramLabel = "N",
      converter = Quantities.Count.class,
      description = "Characters of SQL (default: 200K).")
  private @Nullable Long maxSqlLength;

  @Option(
      names = "--max-nesting",
      paramLabel = "N",
      converter = Quantities.Count.class,
      description = "Depth of brackets in the SQL (default: 200).")
  private @Nullable Long maxNesting;

  @Option(
      names = "--max-value-size",
      paramLabel = "SIZE",
      converter = Quantities.Size.class,
      description = "One text or blob (default: 4M).")
  private @Nullable Long maxValueSize;

  @Option(
      names = "--max-pattern-size",
      paramLabel = "SIZE",
      converter = Quantities.Size.class,
      description = "One LIKE or GLOB pattern (default: 4K).")
  private @Nullable Long maxPatternSize;

  @Option(
      names = "--max-rows",
      paramLabel = "N",
      converter = Quantities.Count.class,
      description = "Rows of one result (default: 10M).")
  private @Nullable Long maxRows;

  @Option(
      names = "--max-result-size",
      paramLabel = "SIZE",
      converter = Quantities.Size.class,
      description = "A result that is read as values (default: 64M).")
  private @Nullable Long maxResultSize;

  @Option(
      names = "--max-memory",
      paramLabel = "SIZE",
      converter = Quantities.Size.class,
      description = "Native memory of all running queries (default: 1G).")
  private @Nullable Long maxMemory;

  @Option(
      names = "--max-temp-disk",
      paramLabel = "SIZE",
      converter = Quantities.Size.class,
      description = "Temporary disk of all running queries (default: 1G).")
  private @Nullable Long maxTempDisk;

  @Option(
      names = "--work-steps",
      paramLabel = "N",
      converter = Quantities.Count.class,
      description = "A candidate's budget in engine steps (default: none).")
  private @Nullable Long workSteps;

  @Option(
      names = "--work-multiple",
      paramLabel = "X",
      description =
          "A candidate's budget as a multiple of the gold's steps. With both, the larger counts.")
  private @Nullable Double workMultiple;

  public Limits limits() {
    return CommandException.ifRefused(this::build);
  }

  private Limits build() {
    Limits limits = Limits.defaults();
    if (timeout != null) {
      limits = limits.withTimeout(timeout);
    }
    if (maxSqlLength != null) {
      limits = limits.withSqlLength(saturated(maxSqlLength));
    }
    if (maxNesting != null) {
      limits = limits.withNesting(saturated(maxNesting));
    }
    if (maxValueSize != null) {
      limits = limits.withValueBytes(saturated(maxValueSize));
    }
    if (maxPatternSize != null) {
      limits = limits.withPatternBytes(saturated(maxPatternSize));
    }
    if (maxRows != null) {
      limits = limits.withRows(maxRows);
    }
    if (maxResultSize != null) {
      limits = limits.withResultBytes(maxResultSize);
    }
    if (maxMemory != null) {
      limits = limits.withMemoryBytes(maxMemory);
    }
    if (maxTempDisk != null) {
      limits = limits.withTempBytes(maxTempDisk);
    }
    if (workSteps != null) {
      limits = limits.withWorkSteps(workSteps);
    }
    if (workMultiple != null) {
      limits = limits.withWorkMultiple(workMultiple);
    }
    return limits;
  }

  /** Leaves a number that is too large for {@link Limits} to refuse. */
  private static int saturated(long value) {
    return (int) Math.min(value, Integer.MAX_VALUE);
  }
}
