package dev.samerows.rewards;

import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.internal.workers.Call;
import dev.samerows.internal.workers.Waiting;
import dev.samerows.judge.Judge;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Gives completions their rewards.
 *
 * <pre>{@code
 * Rewarder rewarder = Rewarder.of(judge, RewardScheme.binary());
 * List<Reward> rewards = rewarder.score(shop, gold, completions);
 * }</pre>
 *
 * <p>It is thread-safe and owns nothing: rewarders with different schemes can share one judge and
 * its cache. Waiting, cancelling and failures are as for the {@link Judge}.
 */
public final class Rewarder {
  private final Judge judge;
  private final RewardScheme scheme;

  private Rewarder(Judge judge, RewardScheme scheme) {
    this.judge = Objects.requireNonNull(judge, "judge");
    this.scheme = Objects.requireNonNull(scheme, "scheme");
  }

  /** Returns a rewarder on a judge, which the caller still has to close. */
  public static Rewarder of(Judge judge, RewardScheme scheme) {
    return new Rewarder(judge, scheme);
  }

  /** Returns the rewards of one gold's completions, in the same order, as an immutable list. */
  public List<Reward> score(Environment environment, String gold, List<String> completions) {
    return Waiting.await(scoreAsync(environment, gold, completions));
  }

  /** Starts {@link #score}. */
  public CompletableFuture<List<Reward>> scoreAsync(
      Environment environment, String gold, List<String> completions) {
    return start(environment, gold, completions.stream().map(scheme.extractor()::extract).toList());
  }

  /** Returns the rewards of completions that are lists of messages. */
  public List<Reward> scoreChats(
      Environment environment, String gold, List<List<ChatMessage>> chats) {
    return Waiting.await(scoreChatsAsync(environment, gold, chats));
  }

  /** Starts {@link #scoreChats}. */
  public CompletableFuture<List<Reward>> scoreChatsAsync(
      Environment environment, String gold, List<List<ChatMessage>> chats) {
    return start(environment, gold, chats.stream().map(scheme.extractor()::extract).toList());
  }

  /**
   * Runs a gold ahead of training, so that the judge's caches hold it. The result is the reward of
   * the gold's own SQL, whose {@link Reward#mask} tells whether to drop the prompt.
   */
  public Reward warm(Environment environment, String gold) {
    return Waiting.await(warmAsync(environment, gold));
  }

  /** Starts {@link #warm}. Start all the golds of a data set, and then wait for them. */
  public CompletableFuture<Reward> warmAsync(Environment environment, String gold) {
    return Call.start(
        call ->
            call.part(judge.compareAsync(environment, gold, gold))
                .thenApply(verdict -> reward(verdict, Optional.of(gold))));
  }

  private CompletableFuture<List<Reward>> start(
      Environment environment, String gold, List<Optional<String>> found) {
    Group plain = Group.of(environment, gold, found.stream().map(sql -> sql.orElse("")).toList());
    Group group = scheme.needsRunToEnd() ? plain.runningToEnd() : plain;
    return Call.start(
        call ->
            call.part(judge.compareAsync(group))
                .thenCompose(
                    verdicts -> {
                      List<Reward> rewards = new ArrayList<>(verdicts.size());
                      for (int i = 0; i < verdicts.size(); i++) {
                        rewards.add(reward(verdicts.get(i), found.get(i)));
                      }
                      return scheme.partialCredit() > 0
                              && rewards.stream().anyMatch(Rewarder::earnsCredit)
                          ? withCredit(new Overlap(judge, call, environment, gold), rewards)
                          : CompletableFuture.completedFuture(List.copyOf(rewards));
                    }));
  }

  private Reward reward(Verdict verdict, Optional<String> sql) {
    double value =
        sql.isEmpty() || verdict.outcome() == Outcome.GOLD_FAILED
            ? scheme.badFormat()
            : scheme.value(verdict.outcome());
    return new Reward(value, verdict, sql.orElse(null));
  }

  private CompletableFuture<List<Reward>> withCredit(Overlap overlap, List<Reward> rewards) {
    double most =
        scheme.partialCredit() * (scheme.value(Outcome.MATCH) - scheme.value(Outcome.MISMATCH));
    Map<String, CompletableFuture<Double>> shares = new HashMap<>();
    List<CompletableFuture<Reward>> credited = new ArrayList<>();
    for (Reward reward : rewards) {
      credited.add(
          earnsCredit(reward)
              ? shares
                  .computeIfAbsent(reward.sql().orElseThrow(), overlap::of)
                  .thenApply(share -> reward.plus(most * share))
              : CompletableFuture.completedFuture(reward));
    }
    return Call.all(credited);
  }

  private static boolean earnsCredit(Reward reward) {
    return reward.verdict().outcome() == Outcome.MISMATCH && reward.mask().isEmpty();
  }
}
