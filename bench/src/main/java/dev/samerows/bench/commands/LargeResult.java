package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Environment;
import dev.samerows.Instance;
import dev.samerows.Verdict;
import dev.samerows.bench.data.Dialect;
import dev.samerows.bench.data.Scratch;
import dev.samerows.bench.data.Shop;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "large-result",
    description =
        "Judge millions of rows under each comparator, in the 512 MB heap that bench/run sets.",
    footer = "%nExample: bench/run large-result --comparator bag")
final class LargeResult extends Measurement {
  @Option(names = "--rows", description = "Rows in the result.")
  int rows = 5_000_000;

  @Option(
      names = "--comparator",
      split = ",",
      paramLabel = "NAME",
      description = "The comparators.")
  List<String> comparators = List.copyOf(ResultComparators.names());

  @Option(names = "--engine", description = "auto, native or jdbc.")
  EnginePath path = EnginePath.AUTO;

  @Override
  void measure() throws IOException, SQLException {
    requireUsage(rows > 0, "--rows must be at least 1");
    print("%,d rows, heap limit %d MiB".formatted(rows, Runtime.getRuntime().maxMemory() / MIB));
    try (Scratch scratch = new Scratch()) {
      for (Engine engine : List.of(Engine.SQLITE, Engine.DUCKDB)) {
        Instance instance = Shop.create(scratch, engine);
        comparators.forEach(comparator -> judge(instance, comparator));
      }
    }
  }

  private void judge(Instance instance, String comparator) {
    String select = "SELECT n, 'row ' || n, ";
    String from = " FROM " + Dialect.numbers(instance.engine(), rows);
    String gold = select + "n % 7" + from;
    String equal = select + "(n + 7) % 7" + from;
    String lastRowDiffers =
        select + "CASE WHEN n < " + (rows - 1) + " THEN n % 7 ELSE 7 END" + from;
    try (Judge judge =
        Judge.builder(ResultComparators.named(comparator)).enginePath(path).build()) {
      String name = judge.engineVersion(instance.engine()) + " " + comparator;
      long start = System.nanoTime();
      List<Verdict> verdicts =
          judge.compare(Environment.of(instance), gold, List.of(equal, lastRowDiffers));
      print(
          "%-36s equal: %-10s last row differs: %-10s %5.1f s"
              .formatted(
                  name,
                  verdicts.get(0).outcome().label(),
                  verdicts.get(1).outcome().label(),
                  secondsSince(start)));
      check(verdicts.get(0).accepted(), name + " refused equal rows: " + verdicts.get(0));
      check(!verdicts.get(1).accepted(), name + " accepted a wrong row");
    }
  }
}
