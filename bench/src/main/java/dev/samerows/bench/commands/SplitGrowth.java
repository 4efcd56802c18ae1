package dev.samerows.bench.commands;

import dev.samerows.evaluation.grouping.PairGroups;
import dev.samerows.evaluation.grouping.Split;
import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.input.LabelledPair;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "split-growth",
    description = "Time grouping and splitting, at a tenth of the pairs and at all.",
    footer = "%nExample: bench/run split-growth --pairs 20000")
final class SplitGrowth extends Measurement {
  private static final int RUNS = 3;
  private static final String SQL =
      "SELECT %1$s.name, count(*) AS n FROM shop AS %1$s JOIN item AS i ON i.shop_id = %1$s.id"
          + " WHERE i.price > %2$s AND i.state = 'new' GROUP BY %1$s.id ORDER BY n DESC LIMIT 3";

  /** The pairs of a group differ in an alias, or are duplicates. */
  private record Shape(String name, int groupSize, boolean duplicates) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("all alone", 1, false),
          new Shape("groups of five", 5, false),
          new Shape("one group", Integer.MAX_VALUE, false),
          new Shape("all duplicates", Integer.MAX_VALUE, true));

  @Option(names = "--pairs", description = "Pairs of the larger input.")
  int pairs = 100_000;

  @Option(
      names = "--most",
      paramLabel = "RATIO",
      description = "Fail if ten times the pairs cost more. Linear is 10, and quadratic 100.")
  double most = 20;

  @Override
  void measure() {
    requireUsage(pairs >= 100, "--pairs must be at least 100");
    print("%-20s %,9d %,9d pairs  ratio".formatted("milliseconds for", pairs / 10, pairs));
    for (Shape shape : SHAPES) {
      double large = fastest(shape, pairs);
      double small = fastest(shape, pairs / 10);
      print("%-20s %9.0f %9.0f %12.1f".formatted(shape.name, small, large, large / small));
      check(large / small <= most, shape.name + " grows too fast");
    }
  }

  private double fastest(Shape shape, int count) {
    List<LabelledPair> input = IntStream.range(0, count).mapToObj(i -> pair(shape, i)).toList();
    double fastest = Double.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      System.gc();
      long start = System.nanoTime();
      Split split =
          PairGroups.of(input)
              .sharingLabels()
              .withoutDuplicates()
              .split(0.6, List.of("db", "label"));
      fastest = Math.min(fastest, 1000 * secondsSince(start));
      check(
          split.trainGroupCount() + split.testGroupCount() == (count - 1) / shape.groupSize + 1,
          shape.name + " has the wrong groups");
    }
    return fastest;
  }

  private static LabelledPair pair(Shape shape, int number) {
    int group = number / shape.groupSize;
    return LabelledPair.of(
            "pair-" + number,
            "db" + group % 20,
            SQL.formatted("s", group / 8),
            SQL.formatted(shape.duplicates ? "t" : "t" + number, group))
        .withLabel(number % 3 == 0 ? Label.SPURIOUS : Label.EQUIVALENT);
  }
}
