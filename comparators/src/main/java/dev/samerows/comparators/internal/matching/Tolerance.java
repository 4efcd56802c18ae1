package dev.samerows.comparators.internal.matching;

import dev.samerows.rows.Value;
import java.util.List;

/**
 * When two values are near: they are equal, or one is a real and they differ by at most a share of
 * the larger. This is not transitive, so it can neither be hashed nor sorted by.
 */
record Tolerance(double relative) {
  /** Returns whether a value can be near one that it does not equal, lists aside. */
  boolean appliesTo(Value value) {
    return relative > 0 && value.isNumber() && Double.isFinite(value.asDouble());
  }

  boolean near(List<Value> one, List<Value> other) {
    boolean near = one.size() == other.size();
    for (int i = 0; near && i < one.size(); i++) {
      near = near(one.get(i), other.get(i));
    }
    return near;
  }

  boolean near(Value one, Value other) {
    if ((isReal(one) || isReal(other)) && appliesTo(one) && appliesTo(other)) {
      return near(one.asDouble(), other.asDouble());
    }
    if (one.kind() == Value.Kind.LIST && other.kind() == Value.Kind.LIST) {
      return near(one.asList(), other.asList());
    }
    return one.equals(other);
  }

  boolean near(double one, double other) {
    return Math.abs(one - other) <= relative * Math.max(Math.abs(one), Math.abs(other));
  }

  /** Returns a distance beyond which nothing is near a number, with room for rounding errors. */
  double reach(double number) {
    return Math.abs(number) * (relative / (1 - relative) * (1 + 1e-12)) + 4 * Math.ulp(number);
  }

  static boolean isReal(Value value) {
    return value.kind() == Value.Kind.REAL;
  }
}
