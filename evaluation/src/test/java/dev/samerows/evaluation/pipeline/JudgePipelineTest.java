package dev.samerows.evaluation.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.evaluation.input.PairReader;
import dev.samerows.evaluation.pipeline.Submissions.Submission;
import dev.samerows.judge.Judge;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class JudgePipelineTest {
  private static final String HEADER = "db\tgold\tcandidate\n";
  private static final String RUNAWAY =
      "d\tSELECT 1\tWITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n\n";
  private static final String GOOD = "d\tSELECT 1\tSELECT 2 - 1\n";

  @Test
  void runawayHoldsUpNoLaterWorkAndStopsWithItsRun(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("d.sql"), "CREATE TABLE t (a);");
    Limits patient = Limits.defaults().withTimeout(Duration.ofHours(1));
    try (Judge judge = Judge.builder(ResultComparators.set()).threads(2).limits(patient).build()) {
      // Unless each run frees its worker, the second finds none.
      for (int round = 1; round <= 2; round++) {
        PairReader pairs = reader(HEADER + RUNAWAY + GOOD.repeat(5000));
        FutureTask<Void> run =
            new FutureTask<>(
                () -> {
                  JudgePipeline.of(judge, folder).run(pairs, (pair, verdicts) -> {});
                  return null;
                });
        Thread thread = new Thread(run);
        thread.start();
        while (judge.counters().verdicts(Outcome.MATCH) < 5000L * round) {
          Thread.sleep(10);
        }
        assertThat(run.isDone()).isFalse();
        thread.interrupt();
        thread.join();
        assertThat(run)
            .failsWithin(Duration.ZERO)
            .withThrowableThat()
            .withCauseInstanceOf(InterruptedException.class);
      }
    }
  }

  @Test
  void readingWaitsWhileTheLookAheadIsFull() throws Exception {
    Submissions submissions = new Submissions(1);
    Submission submission =
        new Submission(reader(HEADER + GOOD).next(), new CompletableFuture<>(), null);
    FutureTask<Boolean> add = new FutureTask<>(() -> submissions.add(submission));
    Thread thread = new Thread(add);
    thread.start();
    assertThat(submissions.awaitFirst()).isSameAs(submission);
    thread.join(50);
    assertThat(add.isDone()).isFalse();
    submissions.removeFirst();
    assertThat(add.get()).isTrue();
  }

  private static PairReader reader(String text) {
    return PairReader.of(new ByteArrayInputStream(text.getBytes(UTF_8)), "in");
  }
}
