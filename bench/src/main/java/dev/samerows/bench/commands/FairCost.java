package dev.samerows.bench.commands;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.Verdict;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.comparators.explain.Explainer;
import dev.samerows.evaluation.input.Pair;
import dev.samerows.evaluation.input.PairReader;
import dev.samerows.judge.Judge;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fair-cost",
    description =
        "Time fair against set on the same pairs, and count the verdicts that it changes.")
final class FairCost extends Measurement {
  @Parameters(paramLabel = "PAIRS", description = "The golds and candidates.")
  Path pairs;

  @Option(names = "--databases", required = true, paramLabel = "DIR", description = "Their folder.")
  Path databases;

  @Option(names = "--timeout", paramLabel = "SECONDS", description = "The limit for a query.")
  double timeout = 30;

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
    Map<String, Environment> known = new HashMap<>();
    try (PairReader reader = PairReader.open(pairs)) {
      for (Pair pair = reader.next(); pair != null; pair = reader.next()) {
        Environment environment =
            known.computeIfAbsent(pair.database(), name -> Environment.find(databases, name));
        groups.add(Group.ofAny(environment, pair.golds(), pair.candidates()));
      }
    }
    // This also warms up both comparators and the databases.
    printChanges();
    double[] set = new double[repeats];
    double[] fair = new double[repeats];
    for (int repeat = 0; repeat < repeats; repeat++) {
      set[repeat] = seconds("set");
      fair[repeat] = seconds("fair");
    }
    Arrays.sort(set);
    Arrays.sort(fair);
    double ratio = fair[repeats / 2] / set[repeats / 2];
    print(
        "median: set %.2f s, fair %.2f s, ratio %.2f"
            .formatted(set[repeats / 2], fair[repeats / 2], ratio));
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
        .limits(withTimeout(timeout))
        .enginePath(engine)
        .build();
  }

  private List<List<Verdict>> judgeAll(Judge judge) {
    try (Stream<List<Verdict>> verdicts = judge.compareAll(groups.stream())) {
      return verdicts.toList();
    }
  }
}
