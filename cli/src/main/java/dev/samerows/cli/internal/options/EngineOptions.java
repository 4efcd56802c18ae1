package dev.samerows.cli.internal.options;

import dev.samerows.EnginePath;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin with the flags that say where queries run, and how many at once. */
public final class EngineOptions {
  @Mixin private ThreadsOption threads = new ThreadsOption();

  @Option(
      names = "--engine",
      paramLabel = "auto|native|jdbc",
      description = "How results are read (default: auto). native needs JDK 22 or later.")
  private EnginePath path = EnginePath.AUTO;

  public EnginePath path() {
    return path;
  }

  public ThreadsOption threads() {
    return threads;
  }
}
