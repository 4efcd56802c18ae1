package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Group;
import dev.samerows.Verdict;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.comparators.explain.Explainer;
import dev.samerows.judge.Judge;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fair-cost",
    description =
        "Time fair against set on the same pairs, and count the verdicts that it changes.",
    footer = "%nExample: bench/run fair-cost pairs.jsonl --databases databases")
final class FairCost extends Measurement {
  @Mixin Workload workload = new Workload();

  @Option(names = "--engine", description = "How results are read.")
  EnginePath engine = EnginePath.AUTO;

  @Option(names = "--repeats", description = "Timed runs of each comparator.")
  int repeats = 3;

  @Option(names = "--most", paramLabel = "RATIO", description = "Fail above this ratio of times.")
  double most = 1.5;

  private final List<Group> groups = new ArrayList<>();

  @Override
  void measure() {
    requireUsage(repeats > 0, "--repeats must be at least 1");
    groups.addAll(workload.groups());
    // This also warms up both comparators and the databases.
    printChanges();
    double[] set = new double[repeats];
    double[] fair = new double[repeats];
    for (int repeat = 0; repeat < repeats; repeat++) {
      set[repeat] = seconds("set");
      fair[repeat] = seconds("fair");
    }
    double ratio = median(fair) / median(set);
    print(
        "median: set %.2f s, fair %.2f s, ratio %.2f".formatted(median(set), median(fair), ratio));
    check(ratio <= most, "fair costs more than " + most + " times set");
  }

  private double seconds(String comparator) {
    long start = System.nanoTime();
    try (Judge judge = open(comparator)) {
      judgeAll(judge);
      return secondsSince(start);
    }
  }

  private void printChanges() {
    Map<String, Integer> changes = new TreeMap<>();
    try (Judge set = open("set");
        Judge fair = open("fair")) {
      print(set.engineVersion(Engine.SQLITE).toString());
      List<List<Verdict>> bySet = judgeAll(set);
      List<List<Verdict>> byFair = judgeAll(fair);
      for (int i = 0; i < groups.size(); i++) {
        Group group = groups.get(i);
        for (int position = 0; position < group.candidates().size(); position++) {
          Verdict before = bySet.get(i).get(position);
          Verdict after = byFair.get(i).get(position);
          if (before.outcome() != after.outcome()) {
            String candidate = group.candidates().get(position);
            String cause =
                after.accepted()
                    ? cause(set, group, candidate, before)
                    : cause(fair, group, candidate, after);
            String change = before.outcome().label() + " -> " + after.outcome().label();
            changes.merge(change + " " + cause, 1, Integer::sum);
          }
        }
      }
      print("%,d verdicts".formatted(bySet.stream().mapToLong(List::size).sum()));
    }
    changes.forEach((change, count) -> print("%7d  %s".formatted(count, change)));
  }

  private static String cause(Judge judge, Group group, String candidate, Verdict verdict) {
    return Explainer.of(judge)
        .explain(group.environment(), group.golds().get(0), candidate, verdict)
        .map(explanation -> explanation.cause().label())
        .orElse("");
  }

  private Judge open(String comparator) {
    return Judge.builder(ResultComparators.named(comparator))
        .limits(workload.limits())
        .enginePath(engine)
        .build();
  }

  private List<List<Verdict>> judgeAll(Judge judge) {
    try (Stream<List<Verdict>> verdicts = judge.compareAll(groups.stream())) {
      return verdicts.toList();
    }
  }
}
