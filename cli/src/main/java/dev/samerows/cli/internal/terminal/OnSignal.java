package dev.samerows.cli.internal.terminal;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What Ctrl-C and SIGTERM do while this is open, so that a command leaves no temporary file. */
public final class OnSignal implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 10;

  private final Thread hook;
  private final CountDownLatch closed;

  private OnSignal(Runnable action, CountDownLatch closed) {
    this.closed = closed;
    hook = new Thread(action, "samerows-shutdown");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public static OnSignal run(Runnable action) {
    return new OnSignal(action, new CountDownLatch(1));
  }

  /** For a call that owns its judge: interrupts this thread, and gives it time to clean up. */
  public static OnSignal interruptCaller() {
    Thread caller = Thread.currentThread();
    CountDownLatch closed = new CountDownLatch(1);
    return new OnSignal(
        () -> {
          caller.interrupt();
          try {
            boolean unused = closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        },
        closed);
  }

  /** Returns whether a signal is ending the process, which explains whatever fails next. */
  public static boolean processIsEnding() {
    try {
      // The JDK tells this only by refusing to change its hooks.
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException e) {
      return true;
    }
  }

  @Override
  public void close() {
    closed.countDown();
    if (!processIsEnding()) {
      Runtime.getRuntime().removeShutdownHook(hook);
    }
  }
}
