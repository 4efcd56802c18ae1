package dev.samerows.cli.internal.options;

import dev.samerows.cli.internal.terminal.CommandException;
import dev.samerows.judge.Judge;
import picocli.CommandLine.Mixin;

/**
 * A picocli mixin with the flags of {@code samerows judge} that set up a {@link Judge}, so that the
 * Spark job takes the same ones.
 */
public final class JudgeFlags {
  @Mixin private ComparatorOptions comparator;

  @Mixin private JudgeOptions judging;

  @Mixin private LimitOptions limits;

  /**
   * Returns the settings that the flags stand for.
   *
   * @throws IllegalArgumentException if a value is out of range
   */
  public Judge.Builder builder() {
    try {
      return judging.builder(comparator.comparator(), limits.limits());
    } catch (CommandException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
