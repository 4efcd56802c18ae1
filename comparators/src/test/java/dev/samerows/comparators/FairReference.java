package dev.samerows.comparators;

import dev.samerows.rows.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rules of {@code fair} by brute force: every result of the gold, order and pairing. */
record FairReference(
    String base, double tolerance, boolean anyColumns, boolean rowOrder, boolean ties) {
  /**
   * @param all the gold's rows without its LIMIT, as the engine sorted them
   * @param keys their sort keys
   */
  boolean accepts(
      List<List<Value>> all, List<Object> keys, int from, int to, List<List<Value>> candidate) {
    if (from == to || candidate.isEmpty()) {
      return from == to && candidate.isEmpty();
    }
    int width = all.get(0).size();
    if (candidate.get(0).size() != width) {
      return false;
    }
    List<List<Integer>> results = new ArrayList<>();
    for (List<Integer> order : permutations(all.size())) {
      if (IntStream.range(0, all.size()).allMatch(i -> mayStand(order.get(i), i, keys, from, to))) {
        results.add(order.subList(from, to));
      }
    }
    for (List<Integer> columns :
        anyColumns ? permutations(width) : permutations(width).subList(0, 1)) {
      List<List<Value>> moved =
          candidate.stream().map(row -> columns.stream().map(row::get).toList()).toList();
      List<List<Value>> distinct = List.copyOf(new LinkedHashSet<>(moved));
      for (List<Integer> result : new LinkedHashSet<>(results)) {
        List<List<Value>> gold = result.stream().map(all::get).toList();
        boolean same;
        if (base.equals("set")) {
          same =
              covers(gold, distinct)
                  && covers(distinct, gold)
                  && (!rowOrder || inOrder(distinct, all, keys, from, to));
        } else if (rowOrder || base.equals("ordered")) {
          same = nearLists(gold, moved);
        } else {
          same = pairs(gold, moved);
        }
        if (same) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether a valid result may have a row at another position. */
  private boolean mayStand(int row, int position, List<Object> keys, int from, int to) {
    if (row == position || !keys.get(row).equals(keys.get(position))) {
      return row == position;
    }
    Object key = keys.get(row);
    boolean cut = keys.indexOf(key) < from || keys.lastIndexOf(key) >= to;
    boolean inside = Math.min(row, position) >= from && Math.max(row, position) < to;
    return (ties && cut) || (rowOrder && inside);
  }

  private boolean inOrder(
      List<List<Value>> rows, List<List<Value>> all, List<Object> keys, int from, int to) {
    int first = ties ? keys.indexOf(keys.get(from)) : from;
    int end = ties ? keys.lastIndexOf(keys.get(to - 1)) + 1 : to;
    int at = first;
    for (List<Value> row : rows) {
      while (at < end && !near(all.get(at), row)) {
        at++;
      }
      if (at == end) {
        return false;
      }
      at = Math.max(first, keys.indexOf(keys.get(at)));
    }
    return true;
  }

  private boolean covers(List<List<Value>> these, List<List<Value>> those) {
    return those.stream().allMatch(row -> these.stream().anyMatch(other -> near(row, other)));
  }

  private boolean nearLists(List<List<Value>> gold, List<List<Value>> rows) {
    return gold.size() == rows.size()
        && IntStream.range(0, gold.size()).allMatch(i -> near(gold.get(i), rows.get(i)));
  }

  private boolean pairs(List<List<Value>> gold, List<List<Value>> rows) {
    if (gold.size() != rows.size() || gold.isEmpty()) {
      return gold.size() == rows.size();
    }
    for (int i = 0; i < rows.size(); i++) {
      List<List<Value>> rest = new ArrayList<>(rows);
      if (near(gold.get(0), rest.remove(i)) && pairs(gold.subList(1, gold.size()), rest)) {
        return true;
      }
    }
    return false;
  }

  private boolean near(List<Value> one, List<Value> other) {
    return IntStream.range(0, one.size()).allMatch(i -> near(one.get(i), other.get(i)));
  }

  private boolean near(Value a, Value b) {
    if (a.equals(b) || tolerance == 0 || !a.isNumber() || !b.isNumber()) {
      return a.equals(b);
    }
    double larger = Math.max(Math.abs(a.asDouble()), Math.abs(b.asDouble()));
    return (a.kind() == Value.Kind.REAL || b.kind() == Value.Kind.REAL)
        && Double.isFinite(larger)
        && Math.abs(a.asDouble() - b.asDouble()) <= tolerance * larger;
  }

  /** The identity comes first. */
  private static List<List<Integer>> permutations(int size) {
    if (size == 0) {
      return List.of(List.of());
    }
    List<List<Integer>> all = new ArrayList<>();
    for (List<Integer> shorter : permutations(size - 1)) {
      for (int at = size - 1; at >= 0; at--) {
        List<Integer> longer = new ArrayList<>(shorter);
        longer.add(at, size - 1);
        all.add(longer);
      }
    }
    return all;
  }
}
