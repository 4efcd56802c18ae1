package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Numbers the gold's values so that any value has the code of all those that it is near. Immutable.
 *
 * <p>Numbers that lie so close that one value might be near both form a chain with one code. The
 * ends of a chain may be far apart, so equal codes are needed for nearness but do not prove it.
 */
final class CellCodes {
  /** The code of a value that is near none of the gold's. */
  static final int FOREIGN = -1;

  private final Tolerance tolerance;
  private final double[] numbers;
  private final int[] chains;
  private final BitSet chainsWithReals = new BitSet();
  // Everything but reals under tolerance. The key of a list is its elements' codes.
  private final Object2IntOpenHashMap<Object> exact = new Object2IntOpenHashMap<>();
  private final boolean decisive;
  private int nextCode;

  CellCodes(List<List<Value>> rows, Tolerance tolerance) {
    this.tolerance = tolerance;
    exact.defaultReturnValue(FOREIGN);
    DoubleArrayList all = new DoubleArrayList();
    rows.forEach(row -> collectNumbers(row, all));
    numbers = sortedWithoutRepeats(all.toDoubleArray());
    chains = new int[numbers.length];
    for (int i = 1; i < numbers.length; i++) {
      double reach = tolerance.reach(numbers[i - 1]) + tolerance.reach(numbers[i]);
      chains[i] = chains[i - 1] + (numbers[i] - numbers[i - 1] <= reach ? 0 : 1);
    }
    int chainCount = numbers.length == 0 ? 0 : chains[numbers.length - 1] + 1;
    nextCode = chainCount;
    rows.forEach(row -> row.forEach(this::add));
    int exactNumbers = exact.size() - (nextCode - chainCount);
    decisive =
        exactNumbers + chainsWithReals.cardinality() == chainCount && chainCount == numbers.length;
  }

  /** Returns whether no chain holds two different values, so that equal codes prove nearness. */
  boolean isDecisive() {
    return decisive;
  }

  int[] of(List<Value> row) {
    int[] codes = new int[row.size()];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = of(row.get(i));
    }
    return codes;
  }

  private int of(Value value) {
    if (value.kind() == Value.Kind.LIST) {
      return exact.getInt(IntArrayList.wrap(of(value.asList())));
    }
    if (!tolerance.appliesTo(value)) {
      return exact.getInt(value);
    }
    int chain = chainNear(value.asDouble());
    boolean tolerated = chain == FOREIGN || Tolerance.isReal(value) || chainsWithReals.get(chain);
    return tolerated ? chain : exact.getInt(value);
  }

  private int chainNear(double number) {
    int found = Arrays.binarySearch(numbers, number + 0.0);
    if (found >= 0) {
      return chains[found];
    }
    int above = -found - 1;
    if (above < numbers.length && tolerance.near(number, numbers[above])) {
      return chains[above];
    }
    return above > 0 && tolerance.near(number, numbers[above - 1]) ? chains[above - 1] : FOREIGN;
  }

  private void add(Value value) {
    if (!tolerance.appliesTo(value)) {
      Object key = value;
      if (value.kind() == Value.Kind.LIST) {
        value.asList().forEach(this::add);
        key = IntArrayList.wrap(of(value.asList()));
      }
      nextCode += exact.putIfAbsent(key, nextCode) == FOREIGN ? 1 : 0;
    } else if (Tolerance.isReal(value)) {
      chainsWithReals.set(chainNear(value.asDouble()));
    } else {
      exact.put(value, chainNear(value.asDouble()));
    }
  }

  private void collectNumbers(List<Value> values, DoubleArrayList into) {
    for (Value value : values) {
      if (tolerance.appliesTo(value)) {
        // Adding zero turns -0.0 into 0.0.
        into.add(value.asDouble() + 0.0);
      } else if (value.kind() == Value.Kind.LIST) {
        collectNumbers(value.asList(), into);
      }
    }
  }

  private static double[] sortedWithoutRepeats(double[] numbers) {
    Arrays.sort(numbers);
    int size = 0;
    for (int i = 0; i < numbers.length; i++) {
      if (size == 0 || numbers[i] != numbers[size - 1]) {
        numbers[size++] = numbers[i];
      }
    }
    return Arrays.copyOf(numbers, size);
  }

  static long mix(long hash, int code) {
    long x = (hash + code + 1) * 0x9E3779B97F4A7C15L;
    x = (x ^ (x >>> 32)) * 0xBF58476D1CE4E5B9L;
    return x ^ (x >>> 29);
  }
}
