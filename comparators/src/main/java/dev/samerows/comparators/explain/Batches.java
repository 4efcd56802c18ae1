package dev.samerows.comparators.explain;

import dev.samerows.QueryException;
import dev.samerows.internal.workers.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Answers many texts by a judge's readings of a few each. A query can fail its whole reading, as by
 * getting stuck, so the texts of a failed one are tried again alone.
 *
 * @param <R> the answer for a text
 */
final class Batches<R> {
  // A reading is serial, and each of its texts may run to the time limit.
  private static final int MOST_TEXTS = 8;

  private final Function<List<String>, CompletableFuture<List<Optional<R>>>> read;
  private final Call<?> call;
  private final Map<String, R> answers = new ConcurrentHashMap<>();

  /** Each reading is a part of the call, and stops with it. */
  Batches(Function<List<String>, CompletableFuture<List<Optional<R>>>> read, Call<?> call) {
    this.read = read;
    this.call = call;
  }

  /** Starts the readings. When they have ended, {@link #answer} is final. */
  CompletableFuture<Void> start(List<String> texts) {
    return start(texts.stream().distinct().toList(), MOST_TEXTS);
  }

  private CompletableFuture<Void> start(List<String> texts, int size) {
    List<CompletableFuture<Void>> batches = new ArrayList<>();
    for (int from = 0; from < texts.size(); from += size) {
      batches.add(batch(texts.subList(from, Math.min(texts.size(), from + size))));
    }
    return CompletableFuture.allOf(batches.toArray(CompletableFuture<?>[]::new));
  }

  Optional<R> answer(String text) {
    return Optional.ofNullable(answers.get(text));
  }

  private CompletableFuture<Void> batch(List<String> texts) {
    return call.part(read.apply(texts))
        .thenAccept(found -> keep(texts, found))
        .exceptionallyCompose(
            failure ->
                failure.getCause() instanceof QueryException
                    ? start(texts.size() > 1 ? texts : List.of(), 1)
                    : CompletableFuture.failedFuture(failure));
  }

  private void keep(List<String> texts, List<Optional<R>> found) {
    for (int i = 0; i < texts.size(); i++) {
      String text = texts.get(i);
      found.get(i).ifPresent(answer -> answers.put(text, answer));
    }
  }
}
