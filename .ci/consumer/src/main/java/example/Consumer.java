package example;

import dev.samerows.Environment;
import dev.samerows.Verdict;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.nio.file.Path;
import java.util.List;

/** Judges a right and a wrong candidate on a database, and prints their outcomes. */
public final class Consumer {
  public static void main(String[] arguments) {
    try (Judge judge = Judge.builder(ResultComparators.fair()).build()) {
      Environment database = Environment.open(Path.of(arguments[0]));
      List<Verdict> verdicts =
          judge.compare(database, "SELECT 2, 3", List.of("SELECT 3, 1 + 1", "SELECT 2, 4"));
      System.out.println(verdicts.stream().map(verdict -> verdict.outcome().label()).toList());
    }
  }
}
