package dev.samerows.rewards;

import dev.samerows.Environment;
import dev.samerows.Verdict;
import dev.samerows.internal.workers.Call;
import dev.samerows.internal.workers.Waiting;
import dev.samerows.judge.Judge;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/**
 * pass@k and maj@k of one question's samples. Their means are the usual scores. Stateless and
 * thread-safe.
 */
public final class SampleScores {
  private SampleScores() {}

  /**
   * Returns the chance that k samples, drawn without replacement, hold an accepted one. With fewer
   * than k samples, all are drawn.
   */
  public static double passAt(int k, int samples, int accepted) {
    if (k < 1 || accepted < 0 || accepted > samples) {
      throw new IllegalArgumentException(
          "no pass@%d for %d accepted of %d".formatted(k, accepted, samples));
    }
    double allRefused = 1;
    for (int drawn = 0; drawn < Math.min(k, samples) && allRefused > 0; drawn++) {
      allRefused *= (double) (samples - accepted - drawn) / (samples - drawn);
    }
    return 1 - allRefused;
  }

  /**
   * Returns, for each k, whether the winner of a {@link Vote} among the first k candidates is
   * accepted.
   *
   * @param verdicts those of the candidates, in their order
   */
  public static List<Boolean> majorityAt(
      List<Integer> ks,
      Judge judge,
      Environment environment,
      List<String> candidates,
      List<Verdict> verdicts) {
    return Waiting.await(majorityAtAsync(ks, judge, environment, candidates, verdicts));
  }

  /**
   * Starts {@link #majorityAt}. It copies the lists, and cancelling the future stops its queries.
   */
  public static CompletableFuture<List<Boolean>> majorityAtAsync(
      List<Integer> ks,
      Judge judge,
      Environment environment,
      List<String> candidates,
      List<Verdict> verdicts) {
    if (ks.stream().anyMatch(k -> k < 1) || candidates.size() != verdicts.size()) {
      throw new IllegalArgumentException("maj@k needs k of at least 1, and a verdict a candidate");
    }
    int most = Math.min(candidates.size(), ks.stream().mapToInt(k -> k).max().orElse(0));
    if (verdicts.subList(0, most).stream().noneMatch(Verdict::accepted)) {
      return CompletableFuture.completedFuture(ks.stream().map(k -> false).toList());
    }
    List<Integer> sizes = List.copyOf(ks);
    List<Verdict> known = List.copyOf(verdicts);
    return Call.start(
        call ->
            call.part(Vote.amongAsync(judge, environment, candidates.subList(0, most)))
                .thenApply(vote -> sizes.stream().map(k -> wins(vote, k, known)).toList()));
  }

  private static boolean wins(Vote all, int k, List<Verdict> verdicts) {
    OptionalInt winner = new Vote(all.fingerprints().stream().limit(k).toList()).winner();
    return winner.isPresent() && verdicts.get(winner.getAsInt()).accepted();
  }
}
