package dev.samerows.evaluation.pipeline;

import dev.samerows.DatabaseException;
import dev.samerows.Environment;
import dev.samerows.Group;
import dev.samerows.Verdict;
import dev.samerows.evaluation.input.InputException;
import dev.samerows.evaluation.input.Pair;
import dev.samerows.evaluation.input.PairReader;
import dev.samerows.evaluation.pipeline.Submissions.Submission;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/**
 * Reads pairs, judges them in parallel, and passes on their verdicts in input order. A pair's
 * verdicts are passed on as soon as they and all before them are known, even while the input stays
 * open. Thread-safe: several runs may share one pipeline and its judge, which it never closes.
 */
public final class JudgePipeline {
  private static final long LOOK_AHEAD_BYTES =
      Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

  private final Judge judge;
  private final Function<String, Environment> environments;

  private JudgePipeline(Judge judge, Function<String, Environment> environments) {
    this.judge = judge;
    this.environments = environments;
  }

  /** Returns a pipeline that finds databases in a folder, as {@link Environment#find} does. */
  public static JudgePipeline of(Judge judge, Path databases) {
    return of(judge, name -> Environment.find(databases, name));
  }

  /**
   * Returns a pipeline that asks a function for the database of a name, once in each run and on a
   * thread of its own. The function throws {@link DatabaseException} if there is none.
   */
  public static JudgePipeline of(Judge judge, Function<String, Environment> environments) {
    return new JudgePipeline(judge, environments);
  }

  /**
   * Judges every pair. However it ends, it leaves no query of its own running. A thread that still
   * waits for input then ends when the input does, or at its next pair.
   *
   * @throws InputException for a bad record or database, after the sink has all verdicts before it
   * @throws IOException if the sink throws it
   */
  public void run(PairReader pairs, VerdictSink sink) throws IOException, InterruptedException {
    Submissions submissions = new Submissions(LOOK_AHEAD_BYTES);
    Thread reader = new Thread(() -> submitAll(pairs, submissions), "samerows-pairs");
    reader.setDaemon(true);
    reader.start();
    try {
      drain(submissions, sink, pairs.source());
    } finally {
      submissions.abandon();
      reader.interrupt();
    }
  }

  private void submitAll(PairReader pairs, Submissions submissions) {
    Map<String, Environment> known = new HashMap<>();
    try {
      Pair pair = pairs.next();
      while (pair != null && submissions.add(submit(pair, known, pairs.source()))) {
        pair = pairs.next();
      }
      submissions.end(null);
    } catch (InterruptedException | RuntimeException | Error e) {
      submissions.end(e);
    }
  }

  private Submission submit(Pair pair, Map<String, Environment> known, String source) {
    try {
      Environment environment = known.computeIfAbsent(pair.database(), environments);
      Group group = Group.ofAny(environment, pair.golds(), pair.candidates());
      return new Submission(pair, judge.compareAsync(group));
    } catch (DatabaseException e) {
      throw atLine(e, pair, source);
    }
  }

  private static void drain(Submissions submissions, VerdictSink sink, String source)
      throws IOException, InterruptedException {
    while (true) {
      if (!submissions.firstIsDone()) {
        sink.flush();
      }
      Submission first = submissions.awaitFirst();
      if (first == null) {
        break;
      }
      sink.accept(first.pair(), await(first, sink, source));
      submissions.removeFirst();
    }
    Throwable failure = submissions.failure();
    if (failure != null) {
      throw unchecked(failure);
    }
  }

  private static List<Verdict> await(Submission submission, VerdictSink sink, String source)
      throws IOException, InterruptedException {
    if (submission.verdicts().isCompletedExceptionally()) {
      sink.flush();
    }
    try {
      return submission.verdicts().get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw cause instanceof DatabaseException database
          ? atLine(database, submission.pair(), source)
          : unchecked(cause);
    }
  }

  private static InputException atLine(DatabaseException e, Pair pair, String source) {
    return new InputException(source, pair.line(), String.valueOf(e.getMessage()), e);
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
  }
}
