package dev.samerows.examples;

import dev.samerows.Environment;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import dev.samerows.rewards.Reward;
import dev.samerows.rewards.RewardScheme;
import dev.samerows.rewards.Rewarder;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A training loop in miniature: sample, score, and move towards what beat its group. The policy
 * only weighs a few fixed completions, so it needs no model. The rewards are real.
 *
 * <p>Run it with {@code mvn -q -pl rewards -Pexample test-compile}.
 */
public final class TrainingLoop {
  private static final int SAMPLES = 8;

  private TrainingLoop() {}

  public static void main(String[] args) {
    train(System.out);
  }

  static void train(PrintStream out) {
    List<Prompt> prompts =
        List.of(
            new Prompt(
                "SELECT name FROM plant WHERE price > 20",
                "SELECT name FROM plant WHERE kind = 'tree'",
                "SELECT name FROM plant WHERE price >= 20",
                "SELECT name FROM plant WHERE NOT price <= 20",
                "DROP TABLE plant"),
            new Prompt("SELECT name FROM plant WHERE price > 1000", "SELECT 1 WHERE 0"));
    Environment nursery = Environment.open(Path.of("../fixtures/examples/databases/nursery"));
    Random dice = new Random(1);
    try (Judge judge = Judge.builder(ResultComparators.set()).build()) {
      Rewarder rewarder = Rewarder.of(judge, RewardScheme.binary());
      for (int step = 0; step < 10; step++) {
        // Start the whole batch before waiting for any of it, so that every core works.
        List<CompletableFuture<List<Reward>>> batch =
            prompts.stream()
                .map(p -> rewarder.scoreAsync(nursery, p.gold, p.sample(dice)))
                .toList();
        for (int i = 0; i < prompts.size(); i++) {
          List<Reward> group = batch.get(i).join();
          if (group.get(0).mask().isEmpty()) {
            out.printf("step %d: mean reward %.2f%n", step, prompts.get(i).learn(group));
          } else if (step == 0) {
            out.printf("masked (%s): %s%n", group.get(0).mask().get().label(), prompts.get(i).gold);
          }
        }
      }
    }
    out.println("learned: " + prompts.get(0).favourite());
  }

  /** A gold, and the policy's weights for the answers that it can give. */
  private static final class Prompt {
    final String gold;
    private final String[] answers;
    private final double[] logits;
    private int[] picks = {};

    Prompt(String gold, String... answers) {
      this.gold = gold;
      this.answers = answers;
      this.logits = new double[answers.length];
    }

    List<String> sample(Random dice) {
      // Adding Gumbel noise and taking the best draws from the softmax.
      picks =
          IntStream.generate(
                  () ->
                      best(
                          Arrays.stream(logits)
                              .map(l -> l - Math.log(-Math.log(dice.nextDouble())))
                              .toArray()))
              .limit(SAMPLES)
              .toArray();
      return Arrays.stream(picks)
          .mapToObj(pick -> "<think>...</think>\n```sql\n" + answers[pick] + "\n```")
          .toList();
    }

    double learn(List<Reward> group) {
      double[] rewards = group.stream().mapToDouble(r -> r.value().orElseThrow()).toArray();
      double mean = Arrays.stream(rewards).average().orElseThrow();
      for (int i = 0; i < picks.length; i++) {
        logits[picks[i]] += 0.5 * (rewards[i] - mean);
      }
      return mean;
    }

    String favourite() {
      return answers[best(logits)];
    }

    private static int best(double[] scores) {
      return IntStream.range(0, scores.length)
          .boxed()
          .max(Comparator.comparingDouble(i -> scores[i]))
          .orElseThrow();
    }
  }
}
