package dev.samerows.internal.workers;

import dev.samerows.QueryException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/**
 * One call that is made of several of a judge's. A derived future does not pass on its
 * cancellation, so this does: once the result is done, in any way, every part stops.
 *
 * @param <R> the result
 */
public final class Call<R> {
  private final CompletableFuture<R> result = new CompletableFuture<>();

  private Call() {}

  /** Runs a body, and returns the future that the caller gets. */
  public static <R> CompletableFuture<R> start(Function<Call<R>, CompletableFuture<R>> body) {
    Call<R> call = new Call<>();
    try {
      var unused =
          body.apply(call)
              .handle(
                  (value, failure) ->
                      failure == null
                          ? call.result.complete(value)
                          : call.result.completeExceptionally(cause(failure)));
    } catch (RuntimeException e) {
      call.result.cancel(false);
      throw e;
    }
    return call.result;
  }

  /** Ties a future that the judge returned to this call. */
  public <T> CompletableFuture<T> part(CompletableFuture<T> future) {
    var unused = result.handle((value, failure) -> future.cancel(false));
    return future;
  }

  /** Gathers results in their order. */
  public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
    return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
        .thenApply(unused -> futures.stream().map(CompletableFuture::join).toList());
  }

  /** Turns a query's failure into a value, and leaves any other failure as it is. */
  public static <T> CompletableFuture<T> recover(
      CompletableFuture<T> future, Function<QueryException, T> fallback) {
    return future.exceptionally(
        failure -> {
          if (cause(failure) instanceof QueryException query) {
            return fallback.apply(query);
          }
          throw new CompletionException(cause(failure));
        });
  }

  /** Returns what a derived future wraps. */
  public static Throwable cause(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : null;
    return cause == null ? failure : cause;
  }
}
