package dev.samerows.evaluation.spider2;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An instance's {@code condition_cols}, and the gold columns that the official scripts take it to
 * mean.
 *
 * @param json the field as it was read
 * @param lettered how many lettered gold files there are: 0 for {@code <id>.csv}
 */
record ConditionColumns(@Nullable Object json, int lettered, Spider2Edition edition) {
  /** The field gives no usable columns for a variant. */
  static final class UnusableException extends Exception {
    private static final long serialVersionUID = 1L;

    UnusableException(String problem) {
      super("condition_cols " + problem);
    }
  }

  /** Returns the positions to check in a variant of some width. */
  List<Integer> positions(int variant, int width) throws UnusableException {
    Object entry = entry(variant);
    // Lite asks whether the entry is truthy, and Snow whether it differs from the empty list.
    if (List.of().equals(entry) || (edition == Spider2Edition.LITE && isNullOrZero(entry))) {
      return IntStream.range(0, width).boxed().toList();
    }
    List<Integer> positions = new ArrayList<>();
    if (entry instanceof List<?> list) {
      for (Object position : list) {
        positions.add(position(position, width));
      }
    } else {
      positions.add(position(entry, width));
    }
    return positions;
  }

  /** Returns whether a flat list is taken for one entry a variant, and so not as it is written. */
  boolean isMisread() {
    return lettered == 1
        && json instanceof List<?> list
        && !list.isEmpty()
        && list.get(0) instanceof Number first
        && (list.size() > 1 || (edition == Spider2Edition.LITE && isNullOrZero(first)));
  }

  private @Nullable Object entry(int variant) throws UnusableException {
    if (lettered == 0) {
      return json;
    }
    if (json == null) {
      return List.of();
    }
    if (!(json instanceof List<?> list)) {
      throw new UnusableException("is " + json + ", not a list");
    }
    if (list.isEmpty()
        || (list.size() == 1 && (list.get(0) == null || List.of().equals(list.get(0))))) {
      return List.of();
    }
    if (lettered > 1 && !list.stream().allMatch(List.class::isInstance)) {
      return list;
    }
    if (variant < list.size()) {
      return list.get(variant);
    }
    if (edition == Spider2Edition.E) {
      return List.of();
    }
    throw new UnusableException("has lists for " + list.size() + " of " + lettered + " gold files");
  }

  private static int position(@Nullable Object json, int width) throws UnusableException {
    if (!(json instanceof Number number)) {
      throw new UnusableException("holds " + json + " where a column's position belongs");
    }
    int position = number.intValue();
    if (position < -width || position >= width) {
      throw new UnusableException("asks for position " + json + " of " + width + " columns");
    }
    return Math.floorMod(position, width);
  }

  private static boolean isNullOrZero(@Nullable Object json) {
    return json == null || (json instanceof Number number && number.doubleValue() == 0);
  }
}
