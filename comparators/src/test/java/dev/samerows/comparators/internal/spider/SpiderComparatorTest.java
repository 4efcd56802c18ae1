package dev.samerows.comparators.internal.spider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Environment;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.judge.Judge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpiderComparatorTest {
  private static final String COUNTING =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n%s) SELECT %s FROM n";

  private static Environment empty;
  private static Judge judge;

  @BeforeAll
  static void open(@TempDir Path folder) throws IOException {
    empty = Environment.open(Files.createFile(folder.resolve("empty.sqlite")));
    judge = Judge.builder(ResultComparators.spider()).build();
  }

  @AfterAll
  static void close() {
    judge.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          MATCH    | VALUES (1, 'a'), (2, 'b')           | VALUES ('b', 2), ('a', 1)
          MISMATCH | VALUES (1, 2), (3, 4)               | VALUES (1, 2), (4, 3)
          MISMATCH | VALUES (1), (1), (2)                | VALUES (1), (2), (2)
          MISMATCH | VALUES (1), (2)                     | VALUES (1)
          MISMATCH | SELECT 1                            | SELECT 1, 1
          MATCH    | SELECT 1, 2 WHERE 0                 | SELECT 3 WHERE 0
          MISMATCH | SELECT 1 UNION SELECT 2 ORDER BY 1  | VALUES (2), (1)
          MATCH    | SELECT 1 UNION SELECT 2 ORDER  BY 1 | VALUES (2), (1)
          MATCH    | VALUES (1, 2), (3, 4) /* order by */ | VALUES (2, 1), (4, 3)
          MATCH    | SELECT 1, 2                         | SELECT 1.0, 2
          MISMATCH | SELECT 1, 10                        | SELECT 1.0, 10
          MISMATCH | SELECT 1.0, 10                      | SELECT 10, 1
          MISMATCH | SELECT 0.0, -1                      | SELECT -0.0, -1
          MATCH    | VALUES (1, 10), (1.0, 10)           | VALUES (1.0, 10), (1, 10)
          MATCH    | SELECT CAST(x'61ff62' AS TEXT)      | SELECT CAST(x'c0806162eda080' AS TEXT)
          MISMATCH | SELECT x'61ff'                      | SELECT x'61'
          MATCH    | SELECT 2020                         | SELECT YEAR(CURDATE()); DROP TABLE t
          """)
  void followsTheTestSuitesRules(Outcome outcome, String gold, String candidate) {
    assertThat(judge.compare(empty, gold, candidate).outcome()).isEqualTo(outcome);
  }

  @Test
  void distinctCanBeKept() {
    String gold = "SELECT DISTINCT * FROM (VALUES (1), (1))";
    assertThat(judge.compare(empty, gold, "VALUES (1), (1)").accepted()).isTrue();
    try (Judge keeping = Judge.builder(ResultComparators.named("spider-keep-distinct")).build()) {
      assertThat(keeping.compare(empty, gold, "SELECT 1").accepted()).isTrue();
    }
  }

  @Test
  void anEndlessCandidateStopsAtItsFirstSurplusRow() {
    assertThat(judge.compare(empty, "VALUES (1), (2)", COUNTING.formatted("", "i")).outcome())
        .isEqualTo(Outcome.MISMATCH);
  }

  @Test
  void findsTheOrderOfTwoHundredColumnsWithTheSameCells() {
    String gold = rotations(IntStream.range(0, 200), "i");
    String candidate = rotations(IntStream.range(0, 200).map(c -> c * 7 % 200), "(199 * i)");
    assertThat(judge.compare(empty, gold, candidate).outcome()).isEqualTo(Outcome.MATCH);
  }

  @Test
  void aGoldPastTheSizeLimitSettlesWhatHashesProve() {
    Limits small = Limits.defaults().withResultBytes(1024);
    try (Judge limited = Judge.builder(ResultComparators.spider()).limits(small).build()) {
      assertThat(limited.compare(empty, upTo200("i"), upTo200("201 - i")).outcome())
          .isEqualTo(Outcome.MATCH);
      assertThat(limited.compare(empty, upTo200("i"), "SELECT 1").outcome())
          .isEqualTo(Outcome.MISMATCH);
      assertThat(limited.compare(empty, upTo200("i") + " ORDER BY 1", upTo200("201 - i")).outcome())
          .isEqualTo(Outcome.UNDECIDED);
      assertThat(limited.compare(empty, upTo200("i, 10"), upTo200("i * 1.0, 10")).outcome())
          .isEqualTo(Outcome.UNDECIDED);
    }
  }

  private static String rotations(IntStream offsets, String row) {
    return upTo200(
        offsets.mapToObj(c -> "(" + row + " + " + c + ") % 200").collect(Collectors.joining(", ")));
  }

  private static String upTo200(String columns) {
    return COUNTING.formatted(" WHERE i < 200", columns);
  }
}
