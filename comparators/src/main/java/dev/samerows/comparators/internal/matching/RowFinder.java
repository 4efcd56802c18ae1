package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Rows in <i>slots</i>, sorted by bucket and then by one numeric column, so that the rows near a
 * given one lie in a short window. Immutable.
 */
final class RowFinder {
  /** The slots from {@code from} up to, and without, {@code to}. */
  record Window(int from, int to) {}

  private final Tolerance tolerance;
  private final int[] sortColumns;
  private final List<List<Value>> rows;
  private final int[] rowsBySlot;
  private final double[] numbers;
  private final int[] bucketStarts;
  private final BitSet bucketsWithReals = new BitSet();

  /** Sorts rows. Of those that it cannot tell apart, the lower rank comes first. */
  RowFinder(
      Tolerance tolerance, int[] sortColumns, List<List<Value>> rows, int[] buckets, int[] ranks) {
    this.tolerance = tolerance;
    this.sortColumns = sortColumns;
    this.rows = rows;
    numbers = new double[rows.size()];
    bucketStarts = new int[sortColumns.length + 1];
    for (int row = 0; row < rows.size(); row++) {
      int bucket = buckets[row];
      bucketStarts[bucket + 1]++;
      if (sortColumns[bucket] >= 0) {
        Value value = rows.get(row).get(sortColumns[bucket]);
        numbers[row] = value.asDouble() + 0.0;
        if (Tolerance.isReal(value)) {
          bucketsWithReals.set(bucket);
        }
      }
    }
    for (int bucket = 0; bucket < sortColumns.length; bucket++) {
      bucketStarts[bucket + 1] += bucketStarts[bucket];
    }
    rowsBySlot = new int[rows.size()];
    Arrays.setAll(rowsBySlot, row -> row);
    IntArrays.mergeSort(
        rowsBySlot,
        (a, b) -> {
          int order = Integer.compare(buckets[a], buckets[b]);
          order = order != 0 ? order : Double.compare(numbers[a], numbers[b]);
          return order != 0 ? order : Integer.compare(ranks[a], ranks[b]);
        });
  }

  int size() {
    return rowsBySlot.length;
  }

  int rowAt(int slot) {
    return rowsBySlot[slot];
  }

  /** Returns the slots outside which no row is near this one of a bucket. */
  Window window(List<Value> row, int bucket) {
    int from = bucketStarts[bucket];
    int to = bucketStarts[bucket + 1];
    if (sortColumns[bucket] < 0) {
      return new Window(from, to);
    }
    Value value = row.get(sortColumns[bucket]);
    double number = value.asDouble();
    boolean tolerant = Tolerance.isReal(value) || bucketsWithReals.get(bucket);
    double reach = tolerant ? tolerance.reach(number) : 0;
    from = firstAtLeast(number - reach, from, to);
    return new Window(from, firstAtLeast(Math.nextUp(number + reach), from, to));
  }

  boolean isNear(int slot, List<Value> row, Work work) {
    work.spend(row.size());
    return tolerance.near(rows.get(rowsBySlot[slot]), row);
  }

  /** Offers the rows near a given one to a test until one passes, and returns whether one did. */
  boolean anyNear(List<Value> row, int bucket, Work work, IntPredicate test) {
    Window window = window(row, bucket);
    for (int slot = window.from(); slot < window.to(); slot++) {
      if (isNear(slot, row, work) && test.test(rowsBySlot[slot])) {
        return true;
      }
    }
    return false;
  }

  private int firstAtLeast(double number, int from, int to) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (numbers[rowsBySlot[middle]] < number) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
