package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntCollection;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides whether some valid choice from the pool equals a candidate's distinct rows as a set: each
 * row of either has a near row in the other.
 */
final class SetMatching {
  private static final int DEEPEST_SEARCH = 500;

  private final Pool pool;
  private final List<List<Value>> rows;
  private final int[] buckets;
  private final Work work;

  SetMatching(Pool pool, List<List<Value>> rows, int[] buckets, Work work) {
    this.pool = pool;
    this.rows = rows;
    this.buckets = buckets;
    this.work = work;
  }

  boolean exists() {
    return fillsEveryQuota() && fitsTheQuotas() && (!pool.isOrdered() || keepsTheOrder());
  }

  /** Each part must have enough rows that the candidate has too. */
  private boolean fillsEveryQuota() {
    RowFinder candidate =
        new RowFinder(pool.tolerance, pool.sortColumns, rows, buckets, new int[rows.size()]);
    int[] wanted = pool.quotas.clone();
    for (int row = 0; row < pool.rows.size(); row++) {
      int part = pool.parts[row];
      if (wanted[part] > 0
          && candidate.anyNear(pool.rows.get(row), pool.buckets[row], work, any -> true)) {
        wanted[part]--;
      }
    }
    return sum(wanted) == 0;
  }

  /** The rows that are near no certain row must be covered by what the cut ties may give. */
  private boolean fitsTheQuotas() {
    IntArrayList uncertain = new IntArrayList();
    IntArrayList sources = new IntArrayList();
    Int2IntOpenHashMap sourcesOfBuckets = new Int2IntOpenHashMap();
    for (int row = 0; row < rows.size(); row++) {
      int[] parts = {0};
      boolean certain =
          pool.finder.anyNear(
              rows.get(row),
              buckets[row],
              work,
              near -> {
                parts[0] |= 1 << pool.parts[near];
                return pool.parts[near] == Pool.CERTAIN;
              });
      if (parts[0] == 0) {
        return false;
      }
      if (!certain) {
        uncertain.add(row);
        sources.add(parts[0]);
        sourcesOfBuckets.put(buckets[row], sourcesOfBuckets.get(buckets[row]) | parts[0]);
      }
    }
    // A choice for each row is enough, and one for each bucket is needed. These seldom differ.
    int[] room = pool.quotas.clone();
    room[Pool.CERTAIN] = 0;
    return canEachChoose(sources, room)
        || (canEachChoose(sourcesOfBuckets.values(), room) && canCover(uncertain, room, 0));
  }

  /** Hall's condition, for choosers that each name the parts they accept as bits. */
  private static boolean canEachChoose(IntCollection choosers, int[] room) {
    for (int subset = 1; subset < 1 << room.length; subset++) {
      int within = subset;
      long wanted = choosers.intStream().filter(parts -> (parts & ~within) == 0).count();
      for (int part = 0; part < room.length; part++) {
        wanted -= (within >> part & 1) * (long) room[part];
      }
      if (wanted > 0) {
        return false;
      }
    }
    return true;
  }

  /** Tries every way to cover the first row. One chosen row may be near several. */
  private boolean canCover(IntArrayList uncovered, int[] room, int depth) {
    if (uncovered.isEmpty() || sum(room) == 0) {
      return uncovered.isEmpty();
    }
    if (depth == DEEPEST_SEARCH) {
      throw new Work.Exhausted();
    }
    int first = uncovered.getInt(0);
    List<IntArrayList> tried = new ArrayList<>();
    return pool.finder.anyNear(
        rows.get(first),
        buckets[first],
        work,
        chosen -> {
          int part = pool.parts[chosen];
          if (room[part] == 0) {
            return false;
          }
          work.spend((long) uncovered.size() * (pool.width + tried.size()));
          IntArrayList rest = new IntArrayList(uncovered);
          rest.removeIf((int row) -> pool.tolerance.near(rows.get(row), pool.rows.get(chosen)));
          IntArrayList state = new IntArrayList(rest);
          state.add(part);
          if (tried.contains(state)) {
            return false;
          }
          tried.add(state);
          int[] less = room.clone();
          less[part]--;
          return canCover(rest, less, depth + 1);
        });
  }

  /** The rows must be found in the pool's groups without ever going back. */
  private boolean keepsTheOrder() {
    int group = 0;
    for (int row = 0; row < rows.size() && group != Integer.MAX_VALUE; row++) {
      int least = group;
      int[] earliest = {Integer.MAX_VALUE};
      pool.finder.anyNear(
          rows.get(row),
          buckets[row],
          work,
          near -> {
            if (pool.groups[near] >= least) {
              earliest[0] = Math.min(earliest[0], pool.groups[near]);
            }
            return earliest[0] == least;
          });
      group = earliest[0];
    }
    return group != Integer.MAX_VALUE;
  }

  private static int sum(int[] counts) {
    int sum = 0;
    for (int count : counts) {
      sum += count;
    }
    return sum;
  }
}
