package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Goes through the orders of a candidate's columns, for ties and chains of reals, where codes alone
 * cannot decide. An order is dropped as soon as its first columns give rows that the pool lacks.
 */
final class ColumnSearch {
  private static final int VISITS_FOR_A_LOOKUP = 4;
  private static final long VISITS_TO_SET_UP = 128;

  private final Pool pool;
  private final List<List<Value>> rows;
  private final int[][] codes;
  private final Work work;
  private final Predicate<int[]> fits;

  private final int[] order;
  private final boolean[] used;
  // At each depth, how often the pool has each hash of its first columns.
  private final List<Long2IntOpenHashMap> poolPrefixes = new ArrayList<>();
  private long[] poolHashes;

  /** {@code fits} takes, for each column of the gold, the candidate's column that stands for it. */
  ColumnSearch(Pool pool, List<List<Value>> rows, int[][] codes, Work work, Predicate<int[]> fits) {
    this.pool = pool;
    this.rows = rows;
    this.codes = codes;
    this.work = work;
    this.fits = fits;
    order = new int[pool.width];
    used = new boolean[pool.width];
    poolHashes = seeds(pool.rows.size());
  }

  boolean finds() {
    return extend(0, seeds(rows.size()));
  }

  private boolean extend(int depth, long[] hashes) {
    if (depth == order.length) {
      return fits.test(order);
    }
    IntArrayList tried = new IntArrayList();
    for (int column = 0; column < order.length; column++) {
      if (used[column] || repeatsAny(column, tried)) {
        continue;
      }
      long[] longer = extended(hashes, codes, column);
      if (isInPool(longer, depth)) {
        tried.add(column);
        order[depth] = column;
        used[column] = true;
        if (extend(depth + 1, longer)) {
          return true;
        }
        used[column] = false;
      }
    }
    return false;
  }

  private boolean isInPool(long[] hashes, int depth) {
    if (depth == poolPrefixes.size()) {
      poolHashes = extended(poolHashes, pool.codes, depth);
      Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
      Arrays.stream(poolHashes).forEach(hash -> counts.addTo(hash, 1));
      poolPrefixes.add(counts);
    }
    Long2IntOpenHashMap taken = new Long2IntOpenHashMap();
    for (long hash : hashes) {
      work.spend(VISITS_FOR_A_LOOKUP);
      int before = pool.rules.countsDuplicates() ? taken.addTo(hash, 1) : 0;
      if (before >= poolPrefixes.get(depth).get(hash)) {
        return false;
      }
    }
    return true;
  }

  /** A column that failed in a place need not be tried there again as a copy. */
  private boolean repeatsAny(int column, IntArrayList others) {
    for (int i = 0; i < others.size(); i++) {
      int other = others.getInt(i);
      int row = 0;
      while (row < rows.size() && areAlike(row, column, other)) {
        row++;
      }
      work.spend(row + 1L);
      if (row == rows.size()) {
        return true;
      }
    }
    return false;
  }

  private boolean areAlike(int row, int column, int other) {
    return codes[row][column] == codes[row][other]
        && (pool.cellCodes.isDecisive()
            || areIdentical(rows.get(row).get(column), rows.get(row).get(other)));
  }

  /** An integer and a real may be equal and still be near different values. */
  private static boolean areIdentical(Value one, Value other) {
    return one.kind() == other.kind()
        && one.equals(other)
        && (one.kind() != Value.Kind.LIST || one.toString().equals(other.toString()));
  }

  private long[] seeds(int size) {
    long[] seeds = new long[size];
    Arrays.setAll(seeds, row -> CellCodes.mix(1, pool.fixedGroup(row)));
    return seeds;
  }

  private long[] extended(long[] hashes, int[][] table, int column) {
    work.spend(hashes.length + VISITS_TO_SET_UP);
    long[] longer = new long[hashes.length];
    Arrays.setAll(longer, row -> CellCodes.mix(hashes[row], table[row][column]));
    return longer;
  }
}
