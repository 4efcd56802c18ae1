package dev.samerows.comparators.internal.matching;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The numbers below a size, from which some are removed. A scan leaps over the removed ones. */
final class Slots {
  private final int[] next;
  private final IntArrayList removed = new IntArrayList();

  Slots(int size) {
    next = new int[size + 1];
    Arrays.setAll(next, slot -> slot);
  }

  /** Returns the first slot that is left from this one on, or the size. */
  int firstFrom(int slot) {
    int at = slot;
    while (next[at] != at) {
      next[at] = next[next[at]];
      at = next[at];
    }
    return at;
  }

  boolean has(int slot) {
    return next[slot] == slot;
  }

  void remove(int slot) {
    next[slot] = slot + 1;
    removed.add(slot);
  }

  /** Puts all slots back, at the cost of those that were removed. */
  void restore() {
    while (!removed.isEmpty()) {
      int slot = removed.popInt();
      next[slot] = slot;
    }
  }
}
