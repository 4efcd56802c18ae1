package dev.samerows;

import java.util.List;
import java.util.Objects;

/** One gold, the candidates to judge against it, and where. Immutable and thread-safe. */
public final class Group {
  private final Environment environment;
  private final String gold;
  private final List<String> candidates;

  private Group(Environment environment, String gold, List<String> candidates) {
    this.environment = Objects.requireNonNull(environment, "environment");
    this.gold = Objects.requireNonNull(gold, "gold");
    this.candidates = List.copyOf(candidates);
  }

  /** Returns a group that holds a copy of the list. */
  public static Group of(Environment environment, String gold, List<String> candidates) {
    return new Group(environment, gold, candidates);
  }

  /** Returns the databases on which the queries run. */
  public Environment environment() {
    return environment;
  }

  /** Returns the reference SQL. */
  public String gold() {
    return gold;
  }

  /** Returns the SQL to judge, in the order of the verdicts. */
  public List<String> candidates() {
    return candidates;
  }
}
