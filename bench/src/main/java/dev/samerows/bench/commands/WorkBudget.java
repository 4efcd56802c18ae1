package dev.samerows.bench.commands;

import dev.samerows.EnginePath;
import dev.samerows.Group;
import dev.samerows.Instance;
import dev.samerows.Verdict;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.compare.ResultComparator;
import dev.samerows.judge.Judge;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "work-budget",
    description =
        "Count the engine steps of accepted candidates, and find the smallest work budgets"
            + " that refuse none of them.",
    footer = "%nExample: bench/run work-budget pairs.jsonl --databases databases")
final class WorkBudget extends Measurement {
  /** One accepted candidate on one member. */
  private record Work(long steps, long goldSteps) {
    double multiple() {
      return (double) steps / Math.max(1, goldSteps);
    }
  }

  @Mixin Workload workload = new Workload();

  @Option(names = "--comparator", paramLabel = "NAME", description = "What accepts a candidate.")
  String comparator = "set";

  @Option(names = "--engine", description = "auto, native or jdbc.")
  EnginePath path = EnginePath.AUTO;

  @Override
  void measure() {
    ResultComparator rule = ResultComparators.named(comparator);
    List<Group> groups = groups();
    List<Work> works = new ArrayList<>();
    int uncounted;
    try (Judge judge = Judge.builder(rule).enginePath(path).limits(workload.limits()).build()) {
      List<List<Verdict>> verdicts = judge.compareAll(groups.stream()).toList();
      List<CompletableFuture<Optional<Work>>> pending = new ArrayList<>();
      for (int index = 0; index < groups.size(); index++) {
        pending.addAll(count(judge, rule, groups.get(index), verdicts.get(index)));
      }
      pending.forEach(work -> work.join().ifPresent(works::add));
      uncounted = pending.size() - works.size();
      groups.stream()
          .flatMap(group -> group.environment().members().stream())
          .map(Instance::engine)
          .distinct()
          .forEach(engine -> print(judge.engineVersion(engine).toString()));
    }
    print(
        "%,d runs of distinct accepted candidates; %d more failed when counted"
            .formatted(works.size(), uncounted));
    check(!works.isEmpty(), "no candidate was accepted");
    if (!works.isEmpty()) {
      report(works);
    }
  }

  /** Gives each gold a group of its own, since a budget is a multiple of one gold's steps. */
  private List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    for (Group group : workload.groups()) {
      List<String> candidates = group.candidates().stream().distinct().toList();
      group.golds().forEach(gold -> groups.add(Group.of(group.environment(), gold, candidates)));
    }
    return groups;
  }

  private static List<CompletableFuture<Optional<Work>>> count(
      Judge judge, ResultComparator rule, Group group, List<Verdict> verdicts) {
    List<String> accepted =
        IntStream.range(0, verdicts.size())
            .filter(position -> verdicts.get(position).accepted())
            .mapToObj(position -> rule.rewriteCandidate(group.candidates().get(position)))
            .toList();
    List<CompletableFuture<Optional<Work>>> works = new ArrayList<>();
    if (accepted.isEmpty()) {
      return works;
    }
    for (Instance member : group.environment().members()) {
      CompletableFuture<Optional<Long>> gold =
          steps(judge, member, rule.rewriteGold(group.golds().get(0)));
      for (String sql : accepted) {
        works.add(
            steps(judge, member, sql)
                .thenCombine(
                    gold,
                    (own, golds) ->
                        own.flatMap(steps -> golds.map(goldSteps -> new Work(steps, goldSteps)))));
      }
    }
    return works;
  }

  private static CompletableFuture<Optional<Long>> steps(Judge judge, Instance member, String sql) {
    return judge
        .readAsync(member, sql, query -> Optional.of(query.steps()))
        .exceptionally(failed -> Optional.empty());
  }

  private void report(List<Work> works) {
    long[] steps = works.stream().mapToLong(Work::steps).sorted().toArray();
    double[] multiples = works.stream().mapToDouble(Work::multiple).sorted().toArray();
    print("percentile           steps  times the gold's");
    for (double percentile : new double[] {50, 90, 99, 99.9, 100}) {
      int rank = (int) Math.ceil(percentile * works.size() / 100) - 1;
      print("%10.1f %,15d %,17.1f".formatted(percentile, steps[rank], multiples[rank]));
    }
    print("Smallest budgets that refuse no accepted candidate (it gets the larger of the two):");
    print("      workSteps  workMultiple");
    long most = steps[steps.length - 1];
    for (long floor = 0; floor < most; floor = Math.max(1000, 10 * floor)) {
      long allowed = floor;
      double multiple =
          works.stream()
              .filter(work -> work.steps() > allowed)
              .mapToDouble(Work::multiple)
              .max()
              .orElseThrow();
      print("%,15d %,13.0f".formatted(floor, Math.ceil(multiple)));
    }
    print("%,15d %13d".formatted(most, 0));
  }
}
