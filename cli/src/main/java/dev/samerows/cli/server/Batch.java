package dev.samerows.cli.server;

import dev.samerows.DatabaseException;
import dev.samerows.Environment;
import dev.samerows.evaluation.input.InputException;
import dev.samerows.evaluation.input.InputRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/**
 * The calls of one request, which run side by side. Closing it stops those that are unfinished.
 *
 * @param <T> the result of a call
 */
final class Batch<T> implements AutoCloseable {
  private final Databases databases;
  private final Map<String, Environment> environments = new HashMap<>();
  private final List<CompletableFuture<T>> calls = new ArrayList<>();
  private final List<Long> lines = new ArrayList<>();

  Batch(Databases databases) {
    this.databases = databases;
  }

  void start(InputRecord record, String database, Function<Environment, CompletableFuture<T>> call)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      calls.add(call.apply(environments.computeIfAbsent(database, databases::find)));
      lines.add(record.line());
    } catch (DatabaseException e) {
      throw atLine(record.line(), e);
    }
  }

  /** Waits for the call with this place in the batch. */
  T get(int index) throws InterruptedException {
    try {
      return calls.get(index).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof DatabaseException database
          ? atLine(lines.get(index), database)
          : new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    for (CompletableFuture<T> call : calls) {
      if (!call.isDone()) {
        call.cancel(false);
      }
    }
  }

  private static InputException atLine(long line, DatabaseException e) {
    return new InputException(Request.SOURCE, line, String.valueOf(e.getMessage()), e);
  }
}
