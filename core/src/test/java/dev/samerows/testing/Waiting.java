package dev.samerows.testing;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for a condition. The bound only keeps a broken test from hanging. */
public final class Waiting {
  private Waiting() {}

  public static void until(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(120)) {
        throw new AssertionError("the condition never held");
      }
      LockSupport.parkNanos(2_000_000);
    }
  }
}
