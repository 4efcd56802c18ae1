package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.judge.Judge;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that prints figures, and fails if a claim about them does not hold. */
abstract class Measurement implements Callable<Integer> {
  static final long MIB = 1 << 20;

  @Spec CommandSpec spec;

  private final List<String> failures = new ArrayList<>();

  abstract void measure() throws Exception;

  @Override
  public final Integer call() throws Exception {
    measure();
    failures.forEach(failure -> print("FAILED: " + failure));
    return failures.isEmpty() ? 0 : 1;
  }

  final void print(String line) {
    PrintWriter out = spec.commandLine().getOut();
    out.println(line);
    out.flush();
  }

  final void check(boolean holds, String otherwise) {
    if (!holds) {
      failures.add(otherwise);
    }
  }

  final void requireUsage(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), otherwise);
    }
  }

  static Limits withTimeout(double seconds) {
    return Limits.defaults().withTimeout(Duration.ofNanos(Math.round(seconds * 1e9)));
  }

  static double secondsSince(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  static String describe(Judge judge) {
    return judge.engineVersion(Engine.SQLITE) + ", " + judge.engineVersion(Engine.DUCKDB);
  }
}
