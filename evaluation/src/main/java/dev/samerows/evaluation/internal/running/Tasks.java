package dev.samerows.evaluation.internal.running;

import dev.samerows.evaluation.ProgressListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs tasks side by side and waits for them. An unchecked failure is thrown as itself. */
public final class Tasks {
  /** Hears nothing. */
  public static final ProgressListener SILENT = (done, total) -> {};

  private Tasks() {}

  /** Starts tasks in order and returns their results. However it ends, none is left running. */
  public static <T> List<T> run(
      List<? extends Callable<T>> tasks, int threads, ProgressListener progress)
      throws InterruptedException {
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      List<Future<T>> futures = new ArrayList<>();
      tasks.forEach(task -> futures.add(workers.submit(task)));
      List<T> results = new ArrayList<>();
      for (Future<T> future : futures) {
        results.add(await(future));
        progress.update(results.size(), futures.size());
      }
      return results;
    } finally {
      workers.shutdownNow();
      workers.awaitTermination(1, TimeUnit.HOURS);
    }
  }

  /** Waits for a result. */
  public static <T> T await(Future<T> future) throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw unchecked(e.getCause() == null ? e : e.getCause());
    }
  }

  /** Waits for a result, and throws {@link #cancelled} if the thread is interrupted. */
  public static <T> T join(Future<T> future) {
    try {
      return await(future);
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  /** Sets the thread's interrupt flag again, and returns what a judge throws in that case. */
  public static CancellationException cancelled() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted");
  }

  /** Returns another thread's failure for throwing, or throws it if it is an {@link Error}. */
  public static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
  }
}
