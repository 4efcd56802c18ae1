package dev.samerows.comparators.internal.exact;

import dev.samerows.compare.ResultComparator;

/** A comparator whose verdict rests on row hashes alone. */
abstract class HashComparator implements ResultComparator {
  private final String name;

  HashComparator(String name) {
    this.name = name;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean readsOnlyRows() {
    return true;
  }
}
