package dev.samerows.evaluation.bird;

import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.Verdict;
import dev.samerows.evaluation.internal.benchmark.Grade;
import dev.samerows.judge.Judge;
import dev.samerows.rows.Query;
import dev.samerows.rows.QueryReader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Grades one item by reading both queries on one worker, past the judge's caches and merging. A
 * failure is put down to the query that was running. Each object serves one item.
 */
abstract class ItemGrader {
  private volatile boolean inGold = true;

  abstract Grade grade(Query gold, Query prediction) throws QueryException;

  final <T> T readGold(Query gold, QueryReader<T> reader) throws QueryException {
    inGold = true;
    T result = reader.read(gold);
    inGold = false;
    return result;
  }

  final CompletableFuture<Grade> start(
      Judge judge, Instance database, String gold, String prediction) {
    return judge
        .readAsync(
            database,
            gold,
            query -> {
              inGold = false;
              return grade(query, query.withSql(prediction));
            })
        .exceptionally(this::failed);
  }

  private Grade failed(Throwable thrown) {
    Throwable cause =
        thrown instanceof CompletionException && thrown.getCause() != null
            ? thrown.getCause()
            : thrown;
    if (cause instanceof QueryException failure) {
      return Grade.of(
          inGold
              ? Verdict.of(Outcome.GOLD_FAILED, String.valueOf(failure.getMessage()))
              : failure.verdict());
    }
    throw new CompletionException(cause);
  }
}
