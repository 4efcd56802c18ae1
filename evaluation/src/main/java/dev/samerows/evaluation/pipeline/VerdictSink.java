package dev.samerows.evaluation.pipeline;

import dev.samerows.Verdict;
import dev.samerows.comparators.explain.Explanation;
import dev.samerows.evaluation.input.Pair;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Takes verdicts in input order. Only the thread that runs the pipeline calls it, so it need not be
 * thread-safe. It may keep the lists that it is given.
 */
@FunctionalInterface
public interface VerdictSink {
  /** Takes the verdicts of one pair, in the order of its candidates. */
  void accept(Pair pair, List<Verdict> verdicts) throws IOException;

  /**
   * Takes the verdicts of a pipeline that {@linkplain JudgePipeline#explaining explains}, with an
   * explanation for each mismatch. The default drops the explanations.
   */
  default void accept(Pair pair, List<Verdict> verdicts, List<Optional<Explanation>> explanations)
      throws IOException {
    accept(pair, verdicts);
  }

  /** Passes on what was held back. It is called before each wait, and at the end. */
  default void flush() throws IOException {}
}
