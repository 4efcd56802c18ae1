package dev.samerows.evaluation.input;

import java.util.List;

/**
 * One record of a file of pairs: a gold, its database and its candidates. Immutable and
 * thread-safe.
 */
public final class Pair {
  private final long line;
  private final String idJson;
  private final String database;
  private final List<String> golds;
  private final List<String> candidates;

  Pair(long line, String idJson, String database, List<String> golds, List<String> candidates) {
    this.line = line;
    this.idJson = idJson;
    this.database = database;
    this.golds = List.copyOf(golds);
    this.candidates = List.copyOf(candidates);
  }

  /** Returns the line on which the record starts, or its row in Parquet, counted from 1. */
  public long line() {
    return line;
  }

  /**
   * Returns the id as JSON, such as {@code 7} or {@code "q7"}. A record with no id gets its place
   * in the input, counted from 0.
   */
  public String idJson() {
    return idJson;
  }

  /** Returns the name of the database. */
  public String database() {
    return database;
  }

  /** Returns the golds, of which any may match. There is at least one. */
  public List<String> golds() {
    return golds;
  }

  /** Returns the candidates. One that was null is empty text. */
  public List<String> candidates() {
    return candidates;
  }
}
