package dev.samerows.evaluation.spider2;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The warnings of one run: each cause once, with what it concerns, in an order that threads do not
 * change. Thread-safe.
 */
final class Warnings {
  private static final int MOST_NAMED = 12;

  private final Map<String, SortedSet<String>> subjectsByCause = new TreeMap<>();

  synchronized void add(String warning) {
    subjectsByCause.putIfAbsent(warning, new TreeSet<>());
  }

  /** Notes that a cause applies to an instance or a file. */
  synchronized void add(String cause, String subject) {
    subjectsByCause.computeIfAbsent(cause, unused -> new TreeSet<>()).add(subject);
  }

  synchronized List<String> lines() {
    List<String> lines = new ArrayList<>();
    subjectsByCause.forEach(
        (cause, subjects) -> lines.add(subjects.isEmpty() ? cause : cause + ": " + name(subjects)));
    return lines;
  }

  private static String name(SortedSet<String> subjects) {
    int more = subjects.size() - MOST_NAMED;
    return String.join(", ", subjects.stream().limit(MOST_NAMED).toList())
        + (more > 0 ? " and " + more + " more" : "");
  }
}
