package dev.samerows.cli.internal.options;

import picocli.CommandLine.Option;

/** A mixin with {@code --seed}. */
public final class SeedOption {
  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same generated rows (default: 0).")
  private long seed;

  public long value() {
    return seed;
  }
}
