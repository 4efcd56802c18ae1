package dev.samerows.comparators.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.internal.workers.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchesTest {
  private static final List<String> TEXTS = IntStream.range(0, 10).mapToObj(i -> "q" + i).toList();

  private Call<?> call;
  private final CompletableFuture<Void> whole =
      Call.start(
          started -> {
            call = started;
            return new CompletableFuture<>();
          });

  @Test
  void aTextThatFailsItsReadingCostsOnlyItsOwnAnswer() {
    List<Integer> sizes = new ArrayList<>();
    Batches<String> batches =
        new Batches<>(
            texts -> {
              sizes.add(texts.size());
              return texts.contains("q9")
                  ? CompletableFuture.failedFuture(new QueryException(Outcome.TIMEOUT, "stuck"))
                  : CompletableFuture.completedFuture(texts.stream().map(Optional::of).toList());
            },
            call);

    assertThat(batches.start(TEXTS)).isCompleted();
    assertThat(TEXTS.stream().flatMap(text -> batches.answer(text).stream()))
        .isEqualTo(TEXTS.subList(0, 9));
    assertThat(sizes).containsExactly(8, 2, 1, 1);
  }

  @Test
  void cancellingTheWholeStopsEveryReading() {
    List<CompletableFuture<?>> readings = new ArrayList<>();
    Batches<String> batches =
        new Batches<>(
            texts -> {
              CompletableFuture<List<Optional<String>>> reading = new CompletableFuture<>();
              readings.add(reading);
              return reading;
            },
            call);
    CompletableFuture<Void> all = batches.start(TEXTS);

    whole.cancel(false);

    assertThat(readings).hasSize(2).allMatch(CompletableFuture::isCancelled);
    assertThat(all).isCompletedExceptionally();
  }
}
