package dev.samerows.evaluation.spider;

import dev.samerows.Environment;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.evaluation.internal.benchmark.Accuracy;
import dev.samerows.evaluation.internal.benchmark.Grade;
import dev.samerows.judge.Judge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** {@code --plug_value}: gives a refused prediction the gold's values, in every way. */
final class PlugSearch {
  // The number of versions is exponential, and the official script has no bound.
  private static final long MOST_VERSIONS = 100_000;
  private static final int LARGEST_BATCH = 64;

  private PlugSearch() {}

  /** Returns a match if a version passes, and the grade as written if all of them fail. */
  static Grade regrade(
      Judge judge,
      Environment suite,
      Accuracy.Item item,
      Grade asWritten,
      boolean keepDistinct,
      Duration timeout) {
    PluggedValues versions = new PluggedValues(item.gold(), item.prediction(), keepDistinct);
    long count = versions.count();
    long start = System.nanoTime();
    long tried = 0;
    while (tried < count) {
      if (tried >= MOST_VERSIONS || System.nanoTime() - start > timeout.toNanos()) {
        return Grade.of(
            Verdict.of(Outcome.UNDECIDED, "too many ways to plug in the gold's values to try all"));
      }
      // Batches start small, so that slow versions cannot overrun the time limit by much.
      long size = Math.min(count - tried, Math.min(tried + 2, LARGEST_BATCH));
      List<String> batch = new ArrayList<>();
      while (batch.size() < size) {
        batch.add(versions.version(tried++));
      }
      for (Verdict verdict : judge.compare(suite, item.gold(), batch)) {
        if (verdict.accepted()) {
          return Grade.of(verdict);
        }
      }
    }
    return asWritten;
  }
}
