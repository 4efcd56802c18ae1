package dev.samerows.comparators.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.Environment;
import dev.samerows.Outcome;
import dev.samerows.Verdict;
import dev.samerows.comparators.ResultComparators;
import dev.samerows.compare.ResultComparator;
import dev.samerows.judge.Judge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainerTest {
  private static Environment shop;

  @BeforeAll
  static void create(@TempDir Path folder) throws Exception {
    String script =
        "CREATE TABLE t (id, k, x); INSERT INTO t VALUES (1, 10, 1.256), (2, 10, 2.5), (3, 20, NULL)";
    shop = Environment.open(Files.writeString(folder.resolve("shop.sql"), script));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          set | SELECT id FROM t | SELECT id FROM t WHERE 0 | empty_result | 3 | 0
          set | SELECT id FROM t WHERE 0 | SELECT k FROM t | empty_result | 0 | 2
          set | SELECT id FROM t | SELECT k, id FROM t | extra_column | 3 | 3
          fair | SELECT id, k FROM t | SELECT id FROM t | missing_column | 3 | 3
          set | SELECT id, k FROM t | SELECT k, id FROM t ORDER BY -id | column_order | 3 | 3
          ordered | SELECT id FROM t | SELECT id FROM t ORDER BY -id | row_order | 0 | 0
          fair | SELECT id, k FROM t ORDER BY k | SELECT k, id FROM t ORDER BY -k | row_order | 0 | 0
          spider | SELECT id FROM t ORDER BY id | SELECT id FROM t ORDER BY -id | row_order | 0 | 0
          bag | SELECT DISTINCT k FROM t | SELECT k FROM t | duplicates | 0 | 1
          set | SELECT id FROM t ORDER BY k LIMIT 1 | SELECT 2 | tie | 1 | 1
          fair | SELECT id FROM t ORDER BY k LIMIT 1 | VALUES (2), (1) | tie | 0 | 1
          suite | SELECT id FROM t ORDER BY k LIMIT 1 | VALUES (2), (1) | tie | 0 | 1
          set | SELECT 0.1 + 0.2 | SELECT 0.3 | rounding | 1 | 1
          fair | SELECT id, x FROM t | SELECT id, round(x, 2) FROM t | rounding | 1 | 1
          set | SELECT 5 / 3.0 | SELECT 5 / 3 | rounding | 1 | 1
          tagged-set | SELECT id FROM t | SELECT '00' + id FROM t WHERE id < 3 | missing_rows | 1 | 0
          fair | SELECT id FROM t | SELECT CAST(id AS TEXT) FROM t | type | 3 | 3
          set | SELECT x FROM t | SELECT coalesce(x, 0) FROM t | null | 1 | 1
          set | SELECT x FROM t | SELECT x FROM t WHERE x > 0 | null | 1 | 0
          set | SELECT x FROM t ORDER BY x LIMIT 1 | SELECT min(x) FROM t | null | 1 | 1
          set | SELECT k FROM t WHERE id = 1 | SELECT k FROM t | extra_rows | 0 | 1
          fair | SELECT id, k FROM t | SELECT k, min(id, 2) FROM t | other_rows | 1 | 1
          spider | SELECT DISTINCT k FROM t | SELECT DISTINCT k FROM t WHERE k < 20 | missing_rows | 1 | 0
          """)
  void findsTheCause(
      String comparator, String gold, String candidate, String cause, int missing, int extra) {
    Explanation explanation = explain(ResultComparators.named(comparator), gold, candidate);
    assertThat(explanation.cause().label()).as("%s", explanation).isEqualTo(cause);
    assertThat(explanation.missingCount()).isEqualTo(missing);
    assertThat(explanation.extraCount()).isEqualTo(extra);
  }

  @Test
  void givesMemberShapesAndRows() {
    assertThat(
            explain(ResultComparators.bag(), "SELECT id, x FROM t", "VALUES (1, 1.256), (7, 'a')"))
        .hasToString(
            "other_rows on shop.sql: each side has rows that the other lacks (gold: 3 rows, 2"
                + " columns; candidate: 2 rows, 2 columns; missing: [[2, 2.5], [3, NULL]]; extra:"
                + " [[7, 'a']])");
  }

  @Test
  void stopsReadingAnEndlessCandidate() {
    String endless =
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n";
    Explanation explanation = explain(ResultComparators.set(), "SELECT id FROM t", endless);
    assertThat(explanation.candidate().isComplete()).isFalse();
    assertThat(explanation.missingRows()).isEmpty();
    assertThat(explanation.extraRows()).hasToString("[[4], [5], [6], [7], [8]]");
  }

  @Test
  void worksForAComparatorOfOnesOwn() {
    ResultComparator own = gold -> ResultComparators.bag().expect(gold);
    assertThat(explain(own, "SELECT k FROM t", "VALUES (20), (10)").cause())
        .isEqualTo(Cause.DUPLICATES);
  }

  @Test
  void hasNothingToSayOfOtherOutcomesOrOfAQueryThatNoLongerRuns() {
    try (Judge judge = Judge.builder(ResultComparators.set()).build()) {
      Explainer explainer = Explainer.of(judge);
      assertThat(explainer.explain(shop, "SELECT 1", "SELECT 1", Verdict.match())).isEmpty();
      Verdict mismatch = judge.compare(shop, "SELECT 1", "SELECT 2");
      assertThat(explainer.explain(shop, "SELECT 1", "SELECT nope", mismatch)).isEmpty();
      assertThat(explainer.explainAsync(shop, "SELECT 1", "SELECT nope", mismatch).join())
          .isEmpty();
    }
  }

  @Test
  void explainsSeveralCandidatesEachInItsPlaceOnItsMember(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("a.sql"), "CREATE TABLE t (x); INSERT INTO t VALUES (1)");
    Files.writeString(folder.resolve("b.sql"), "CREATE TABLE t (x); INSERT INTO t VALUES (1), (2)");
    Environment suite = Environment.open(folder);
    String gold = "SELECT x FROM t";
    String wide = "SELECT x, 0 FROM t";
    List<String> candidates = List.of(wide, gold, "SELECT 1", "SELECT nope", wide);
    try (Judge judge = Judge.builder(ResultComparators.set()).build()) {
      List<Verdict> verdicts = new ArrayList<>(judge.compare(suite, gold, candidates));
      // As if it had run when it was judged.
      verdicts.set(3, verdicts.get(0));
      Explainer explainer = Explainer.of(judge);
      assertThat(explainer.explainAsync(suite, gold, candidates, verdicts).join())
          .extracting(why -> why.map(it -> it.cause().label()).orElse("none"))
          .containsExactly("extra_column", "none", "missing_rows", "none", "extra_column");
      assertThat(explainer.explainAsync(suite, "SELECT nope", candidates, verdicts).join())
          .hasSize(5)
          .containsOnly(Optional.empty());
    }
  }

  @Test
  void goldRunsOnceForAllItsCandidates() {
    String gold = "SELECT random()";
    List<String> candidates = List.of("SELECT 'a'", "SELECT 'b'");
    try (Judge judge = Judge.builder(ResultComparators.set()).build()) {
      List<Verdict> verdicts = judge.compare(shop, gold, candidates);
      List<Optional<Explanation>> both =
          Explainer.of(judge).explainAsync(shop, gold, candidates, verdicts).join();
      assertThat(both.get(0).orElseThrow().missingRows())
          .hasSize(1)
          .isEqualTo(both.get(1).orElseThrow().missingRows());
    }
  }

  private static Explanation explain(ResultComparator comparator, String gold, String candidate) {
    try (Judge judge = Judge.builder(comparator).threads(1).build()) {
      Verdict verdict = judge.compare(shop, gold, candidate);
      assertThat(verdict.outcome()).isEqualTo(Outcome.MISMATCH);
      return Explainer.of(judge).explainAsync(shop, gold, candidate, verdict).join().orElseThrow();
    }
  }
}
