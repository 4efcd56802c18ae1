package dev.samerows.evaluation.grouping;

import java.util.Arrays;

/** Disjoint sets of the numbers below a size, joined by size and with paths halved. */
final class UnionFind {
  /** A number's parent, or for a root, minus the size of its set. */
  private final int[] parents;

  UnionFind(int size) {
    parents = new int[size];
    Arrays.fill(parents, -1);
  }

  int root(int number) {
    int at = number;
    while (parents[at] >= 0) {
      if (parents[parents[at]] >= 0) {
        parents[at] = parents[parents[at]];
      }
      at = parents[at];
    }
    return at;
  }

  void join(int one, int other) {
    int a = root(one);
    int b = root(other);
    if (a != b) {
      int larger = parents[a] <= parents[b] ? a : b;
      int smaller = a + b - larger;
      parents[larger] += parents[smaller];
      parents[smaller] = larger;
    }
  }
}
