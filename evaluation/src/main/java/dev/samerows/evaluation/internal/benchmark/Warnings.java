package dev.samerows.evaluation.internal.benchmark;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The warnings of one run: a line for each cause, however many items share it. Thread-safe. */
public final class Warnings {
  private static final int PLACES_SHOWN = 5;
  private static final int NAMES_SHOWN = 12;

  private final boolean sorted;
  private final Map<String, Collection<String>> subjectsByCause;

  private Warnings(boolean sorted) {
    this.sorted = sorted;
    this.subjectsByCause = sorted ? new TreeMap<>() : new LinkedHashMap<>();
  }

  /** For places in a file, which keep their order: {@code cause (line 8, line 10)}. */
  public static Warnings inOrder() {
    return new Warnings(false);
  }

  /** For names that several threads add, which are sorted: {@code cause: bq1, bq2}. */
  public static Warnings sorted() {
    return new Warnings(true);
  }

  /** Adds a warning about the whole run. */
  public synchronized void add(String cause) {
    subjectsOf(cause);
  }

  /** Adds a warning about one place or name. */
  public synchronized void add(String cause, String subject) {
    subjectsOf(cause).add(subject);
  }

  /** Returns the warnings. */
  public synchronized List<String> lines() {
    List<String> lines = new ArrayList<>();
    subjectsByCause.forEach((cause, subjects) -> lines.add(line(cause, subjects)));
    return lines;
  }

  private Collection<String> subjectsOf(String cause) {
    return subjectsByCause.computeIfAbsent(
        cause, unused -> sorted ? new TreeSet<>() : new ArrayList<>());
  }

  private String line(String cause, Collection<String> subjects) {
    if (subjects.isEmpty()) {
      return cause;
    }
    List<String> shown = subjects.stream().limit(sorted ? NAMES_SHOWN : PLACES_SHOWN).toList();
    int more = subjects.size() - shown.size();
    String list = String.join(", ", shown) + (more > 0 ? " and " + more + " more" : "");
    return sorted ? cause + ": " + list : cause + " (" + list + ")";
  }
}
