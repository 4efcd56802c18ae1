package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;

/**
 * The positions of the rows that have no partner, for people to look at. Rows are paired greedily,
 * so this decides nothing.
 */
public record Unmatched(IntList gold, IntList candidate) {
  /** Pairs rows with those of a pool whose rules ignore the order of rows. */
  public static Unmatched of(Pool pool, List<List<Value>> rows) {
    boolean bag = pool.rules.countsDuplicates();
    Work work = new Work((long) pool.width * (pool.rows.size() + rows.size()));
    RowFinder finder = pool.finder;
    Slots free = new Slots(finder.size());
    BitSet paired = new BitSet();
    int[] room = pool.quotas.clone();
    IntList extra = new IntArrayList();
    try {
      for (int position = 0; position < rows.size(); position++) {
        List<Value> row = rows.get(position);
        int bucket = pool.bucketOf(0, pool.cellCodes.of(row));
        RowFinder.Window window =
            bucket == Pool.NO_BUCKET ? new RowFinder.Window(0, 0) : finder.window(row, bucket);
        boolean found = false;
        // In a set, one row stands for all that are near it.
        for (int slot = free.firstFrom(window.from());
            slot < window.to() && !(bag && found);
            slot = free.firstFrom(slot + 1)) {
          int part = pool.parts[finder.rowAt(slot)];
          if (room[part] == 0) {
            free.remove(slot);
          } else if (finder.isNear(slot, row, work)) {
            free.remove(slot);
            paired.set(finder.rowAt(slot));
            room[part]--;
            found = true;
          }
        }
        if (!found && (bag || bucket < 0 || !finder.anyNear(row, bucket, work, paired::get))) {
          extra.add(position);
        }
      }
    } catch (Work.Exhausted e) {
      return new Unmatched(IntList.of(), extra);
    }
    IntList missing = new IntArrayList();
    for (int row = paired.nextClearBit(0);
        row < pool.goldSize;
        row = paired.nextClearBit(row + 1)) {
      if (room[pool.parts[row]]-- > 0) {
        missing.add(row);
      }
    }
    return new Unmatched(missing, extra);
  }
}
