package dev.samerows.evaluation.pipeline;

import dev.samerows.Group;
import dev.samerows.Verdict;
import dev.samerows.comparators.explain.Explainer;
import dev.samerows.comparators.explain.Explanation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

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
    return judging.thenComposeAsync(verdicts -> from(0, group, verdicts), asker);
  }

  /** Of several golds, the first that runs is the one that refused. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  private CompletableFuture<List<Optional<Explanation>>> from(
      int gold, Group group, List<Verdict> verdicts) {
    CompletableFuture<List<Optional<Explanation>>> explaining =
        explainer.explainAsync(
            group.environment(), group.golds().get(gold), group.candidates(), verdicts);
    running.add(explaining);
    var unused = explaining.whenComplete((explanations, failure) -> running.remove(explaining));
    if (asker.isShutdown()) {
      explaining.cancel(true);
    }
    if (gold + 1 == group.golds().size()) {
      return explaining;
    }
    return explaining.thenComposeAsync(found -> completed(found, gold + 1, group, verdicts), asker);
  }

  /** Asks the next gold about the mismatches that still have no explanation. */
  private CompletableFuture<List<Optional<Explanation>>> completed(
      List<Optional<Explanation>> found, int gold, Group group, List<Verdict> verdicts) {
    List<Verdict> open =
        IntStream.range(0, found.size())
            .mapToObj(i -> found.get(i).isPresent() ? Verdict.match() : verdicts.get(i))
            .toList();
    return from(gold, group, open)
        .thenApply(
            more ->
                IntStream.range(0, found.size())
                    .mapToObj(i -> found.get(i).or(() -> more.get(i)))
                    .toList());
  }

  @Override
  public void close() {
    asker.shutdownNow();
    running.forEach(explaining -> explaining.cancel(true));
  }
}
