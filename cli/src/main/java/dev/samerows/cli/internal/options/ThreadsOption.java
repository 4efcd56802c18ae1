package dev.samerows.cli.internal.options;

import dev.samerows.cli.internal.terminal.CommandException;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin with {@code --threads}. */
public final class ThreadsOption {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads that work at once (default: one for each core).")
  private @Nullable Integer threads;

  public Optional<Integer> given() {
    return Optional.ofNullable(threads);
  }

  /** Returns the flag's value, or else the number of cores. */
  public int count() {
    return count(Runtime.getRuntime().availableProcessors());
  }

  /** Returns the flag's value, or else the command's own default, if a judge takes that many. */
  public int count(int otherwise) {
    int count = given().orElse(otherwise);
    try {
      Judge.builder(ResultComparators.set()).threads(count);
    } catch (IllegalArgumentException e) {
      throw new CommandException((threads == null ? "" : "--") + e.getMessage(), e);
    }
    return count;
  }
}
