package dev.samerows.cli;

import dev.samerows.EnginePath;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin with the flags that say where queries run, and how many at once. */
final class EngineOptions {
  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Queries at once (default: one for each core).")
  private @Nullable Integer threads;

  @Option(
      names = "--engine",
      paramLabel = "auto|native|jdbc",
      description = "How results are read (default: auto). native needs JDK 22 or later.")
  private EnginePath path = EnginePath.AUTO;

  EnginePath path() {
    return path;
  }

  Optional<Integer> threads() {
    return Optional.ofNullable(threads);
  }

  /** Returns {@code --threads}, or else the command's own default, if a judge takes that many. */
  int threads(int otherwise) {
    int count = threads().orElse(otherwise);
    try {
      Judge.builder(ResultComparators.set()).threads(count);
    } catch (IllegalArgumentException e) {
      throw new CommandException(e.getMessage(), e);
    }
    return count;
  }
}
