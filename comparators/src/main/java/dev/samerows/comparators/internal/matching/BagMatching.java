package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gives each of a candidate's rows a near row of the pool for its own, within each part's quota.
 *
 * <p>Going up through both sides and taking the lowest free partner settles nearly every case, and
 * every case in which one column of reals is in doubt. A row that is left over then looks for an
 * augmenting path. If it finds none, there is no matching.
 */
final class BagMatching {
  private static final int NONE = -1;

  private final Pool pool;
  private final RowFinder gold;
  private final List<List<Value>> rows;
  private final int[] buckets;
  private final Work work;

  private final int[] slotOfRow;
  private final int[] rowOfSlot;
  private final int[] room;
  private final Slots open;
  // The row from which the search reached a slot, or NONE if it would give way within its part.
  private final int[] reachedFrom;

  BagMatching(Pool pool, List<List<Value>> rows, int[] buckets, Work work) {
    this.pool = pool;
    this.gold = pool.finder;
    this.rows = rows;
    this.buckets = buckets;
    this.work = work;
    slotOfRow = filled(rows.size());
    rowOfSlot = filled(gold.size());
    room = pool.quotas.clone();
    open = new Slots(gold.size());
    reachedFrom = new int[gold.size()];
  }

  boolean exists() {
    RowFinder sorted =
        new RowFinder(pool.tolerance, pool.sortColumns, rows, buckets, new int[rows.size()]);
    for (int i = 0; i < rows.size(); i++) {
      takeLowestFree(sorted.rowAt(i));
    }
    for (int row = 0; row < rows.size(); row++) {
      if (slotOfRow[row] == NONE && !augment(row)) {
        return false;
      }
    }
    return true;
  }

  private void takeLowestFree(int row) {
    RowFinder.Window window = gold.window(rows.get(row), buckets[row]);
    for (int slot = open.firstFrom(window.from());
        slot < window.to();
        slot = open.firstFrom(slot + 1)) {
      if (room[partOf(slot)] == 0) {
        open.remove(slot);
      } else if (gold.isNear(slot, rows.get(row), work)) {
        open.remove(slot);
        room[partOf(slot)]--;
        slotOfRow[row] = slot;
        rowOfSlot[slot] = row;
        return;
      }
    }
  }

  private boolean augment(int start) {
    open.restore();
    // For each full part, the free slot through which the search entered it.
    int[] entries = filled(room.length);
    IntArrayList queue = IntArrayList.of(start);
    for (int head = 0; head < queue.size(); head++) {
      int row = queue.getInt(head);
      RowFinder.Window window = gold.window(rows.get(row), buckets[row]);
      for (int slot = open.firstFrom(window.from());
          slot < window.to();
          slot = open.firstFrom(slot + 1)) {
        if (!gold.isNear(slot, rows.get(row), work)) {
          continue;
        }
        open.remove(slot);
        reachedFrom[slot] = row;
        int part = partOf(slot);
        if (rowOfSlot[slot] != NONE) {
          queue.add(rowOfSlot[slot]);
        } else if (room[part] > 0) {
          room[part]--;
          shiftAlongPathTo(slot, entries);
          return true;
        } else if (entries[part] == NONE) {
          entries[part] = slot;
          askToGiveWay(part, queue);
        }
      }
    }
    return false;
  }

  /** A full part takes a new row if any of its rows moves elsewhere. */
  private void askToGiveWay(int part, IntArrayList queue) {
    work.spend(rows.size());
    for (int slot : slotOfRow) {
      if (slot != NONE && partOf(slot) == part && open.has(slot)) {
        open.remove(slot);
        reachedFrom[slot] = NONE;
        queue.add(rowOfSlot[slot]);
      }
    }
  }

  private void shiftAlongPathTo(int last, int[] entries) {
    for (int slot = last; slot != NONE; ) {
      int row = reachedFrom[slot];
      rowOfSlot[slot] = row;
      if (row == NONE) {
        slot = entries[partOf(slot)];
      } else {
        int before = slotOfRow[row];
        slotOfRow[row] = slot;
        slot = before;
      }
    }
  }

  private int partOf(int slot) {
    return pool.parts[gold.rowAt(slot)];
  }

  private static int[] filled(int size) {
    int[] array = new int[size];
    Arrays.fill(array, NONE);
    return array;
  }
}
