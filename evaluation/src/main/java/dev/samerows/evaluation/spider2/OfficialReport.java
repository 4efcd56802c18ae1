package dev.samerows.evaluation.spider2;

import dev.samerows.comparators.internal.python.PrintedForm;
import dev.samerows.evaluation.benchmark.ScoredItem;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The figures and the three lines of the official script.
 *
 * @param benchmarkSize the denominator of the real score
 */
record OfficialReport(List<ScoredItem> items, int benchmarkSize) {
  /** The instances of Lite, and of Snow. The scripts fix it, whatever the gold folder holds. */
  static final int FULL_SIZE = 547;

  static final String NOTHING_TO_SCORE = "Nothing to score: no submitted id is in the gold.\n";

  List<String> correctIds() {
    return items.stream().filter(item -> item.score() == 1).map(ScoredItem::id).toList();
  }

  /** Returns the share of some number of instances that is correct. */
  double score(int total) {
    return total == 0 ? 0 : (double) correctIds().size() / total;
  }

  String text() {
    if (items.isEmpty()) {
      return NOTHING_TO_SCORE;
    }
    return items.stream()
            .map(item -> "'" + item.id() + "': " + (int) item.score())
            .collect(Collectors.joining(", ", "{", "}\n"))
        + line("Final", items.size())
        + line("Real", benchmarkSize);
  }

  private String line(String name, int total) {
    return "%s score: %s, Correct examples: %s, Total examples: %s\n"
        .formatted(name, PrintedForm.of(score(total)), correctIds().size(), total);
  }
}
