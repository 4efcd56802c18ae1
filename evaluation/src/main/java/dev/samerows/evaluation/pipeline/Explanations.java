package dev.samerows.evaluation.pipeline;

import dev.samerows.Group;
import dev.samerows.Verdict;
import dev.samerows.comparators.explain.Explainer;
import dev.samerows.comparators.explain.Explanation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Explains the mismatches of one run as they become known. Asking may wait for room in the judge's
 * queue, which the judge's own threads must not do, so a thread of its own asks. Thread-safe.
 */
final class Explanations implements AutoCloseable {
  private final Explainer explainer;
  private final Set<CompletableFuture<?>> running = ConcurrentHashMap.newKeySet();
  private final ExecutorService asker =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread thread = new Thread(task, "samerows-explain");
            thread.setDaemon(true);
            return thread;
          });

  Explanations(Explainer explainer) {
    this.explainer = explainer;
  }

  CompletableFuture<List<Optional<Explanation>>> after(
      CompletableFuture<List<Verdict>> judging, Group group) {
    return judging.thenComposeAsync(verdicts -> ofAll(group, verdicts), asker);
  }

  private CompletableFuture<List<Optional<Explanation>>> ofAll(
      Group group, List<Verdict> verdicts) {
    Map<String, CompletableFuture<Optional<Explanation>>> byText = new HashMap<>();
    List<CompletableFuture<Optional<Explanation>>> all = new ArrayList<>();
    for (int i = 0; i < verdicts.size(); i++) {
      Verdict verdict = verdicts.get(i);
      all.add(byText.computeIfAbsent(group.candidates().get(i), sql -> of(group, 0, sql, verdict)));
    }
    return CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new))
        .thenApply(unused -> all.stream().map(CompletableFuture::join).toList());
  }

  /** Of several golds, the first that runs is the one that refused. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  private CompletableFuture<Optional<Explanation>> of(
      Group group, int gold, String candidate, Verdict verdict) {
    CompletableFuture<Optional<Explanation>> explaining =
        explainer.explainAsync(group.environment(), group.golds().get(gold), candidate, verdict);
    running.add(explaining);
    var unused = explaining.whenComplete((explanation, failure) -> running.remove(explaining));
    if (asker.isShutdown()) {
      explaining.cancel(true);
    }
    if (gold + 1 == group.golds().size()) {
      return explaining;
    }
    return explaining.thenComposeAsync(
        found -> found.isPresent() ? explaining : of(group, gold + 1, candidate, verdict), asker);
  }

  @Override
  public void close() {
    asker.shutdownNow();
    running.forEach(explaining -> explaining.cancel(true));
  }
}
