package dev.samerows.bench.commands;

import dev.samerows.Environment;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import dev.samerows.rewards.Reward;
import dev.samerows.rewards.RewardScheme;
import dev.samerows.rewards.Rewarder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reward-latency",
    description = "Time one reward in process. bench/server.py sets it against the server's.",
    footer = "%nExample: bench/run reward-latency shop.sqlite 'SELECT 2' 'SELECT 1 + 1'")
final class RewardLatency extends Measurement {
  @Parameters(index = "0", paramLabel = "DATABASE", description = "A file or a folder.")
  Path database;

  @Parameters(index = "1", paramLabel = "GOLD", description = "The gold.")
  String gold;

  @Parameters(index = "2", paramLabel = "COMPLETION", description = "A completion that matches.")
  String completion;

  @Option(names = "--calls", description = "Timed calls, after as many that warm up.")
  int calls = 5000;

  @Override
  void measure() {
    requireUsage(calls > 0, "--calls must be at least 1");
    Environment environment = Environment.open(database);
    long[] nanos = new long[calls];
    boolean accepted = true;
    try (Judge judge = Judge.builder(ResultComparators.set()).build()) {
      Rewarder rewarder = Rewarder.of(judge, RewardScheme.binary());
      for (int call = -calls; call < calls; call++) {
        long start = System.nanoTime();
        List<Reward> rewards = rewarder.score(environment, gold, List.of(completion));
        nanos[Math.floorMod(call, calls)] = System.nanoTime() - start;
        accepted &= rewards.get(0).verdict().accepted();
      }
    }
    check(accepted, "the completion does not match");
    Arrays.sort(nanos);
    print("%.3f ms at the median".formatted(nanos[calls / 2] / 1e6));
  }
}
