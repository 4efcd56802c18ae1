package dev.samerows.evaluation.bird;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.samerows.evaluation.InputException;
import dev.samerows.evaluation.benchmark.BenchmarkResult;
import dev.samerows.evaluation.benchmark.ScoredItem;
import dev.samerows.evaluation.internal.benchmark.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BirdEvaluatorTest {
  private static final String NOTHING = "SELECT id FROM item WHERE id < 0";
  private static final String COUNT_TO_200 =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)"
          + " SELECT max(i) FROM n";

  @TempDir Path folder;
  private BirdFiles files;

  @BeforeEach
  void createDatabase() throws Exception {
    Shop.create(folder.resolve("shop/shop.sqlite"), "(1, 'Pen', 2), (2, 'Ink', 2)");
    files = new BirdFiles(folder);
  }

  @Test
  void tooManyThreadsAreRefusedWhereTheyAreSet() {
    assertThatIllegalArgumentException().isThrownBy(() -> on(BirdMetric.EX).threads(100_000));
  }

  @Test
  void exComparesSetsAndPrintsEachEditionsTable() throws IOException {
    files
        .add("shop", "SELECT price FROM item", "SELECT 2.0")
        .add("shop", "SELECT id, name FROM item", "SELECT name, id FROM item")
        .add("shop", NOTHING, "");
    BenchmarkResult result = files.evaluate(on(BirdMetric.EX).edition(BirdEdition.ORIGINAL));
    assertThat(outcomes(result)).containsExactly("1.0 match", "0.0 mismatch", "1.0 no_sql");
    assertThat(result.warnings()).isEmpty();
    assertThat(result.officialOutput())
        .isEqualTo(
            """
            start calculate
            %s
            %s
            ======================================    ACCURACY    =====================================
            %s
            ===========================================================================================
            Finished evaluation
            """
                .formatted(
                    row("", "simple", "moderate", "challenging", "total"),
                    row("count", 1, 1, 1, 3),
                    row("accuracy", "100.00", "0.00", "100.00", "66.67")));
    assertThat(files.evaluate(on(BirdMetric.EX)).officialOutput())
        .startsWith("start calculate EX\n")
        .endsWith("=\nFinished EX evaluation for SQLite on Mini Dev set\n\n\n\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          0    | VALUES (1), (2)          | VALUES (2), (1)
          1    | VALUES (1), (2)          | VALUES (1.0), (1), (2)
          0.8  | VALUES (1), (2)          | VALUES (1), (2), (3)
          0.4  | VALUES (1, NULL), (3, 4) | SELECT NULL
          0.75 | SELECT 1, 2, 3           | SELECT 1, 1, 1
          0    | SELECT 'a'               | VALUES ('a'), (CAST(x'ff' AS TEXT))
          """)
  void softF1PairsDistinctRowsByPosition(double f1, String gold, String prediction)
      throws IOException {
    BenchmarkResult result = files.add("shop", gold, prediction).evaluate(on(BirdMetric.SOFT_F1));
    assertThat(result.items().get(0).score()).isCloseTo(f1, within(1e-12));
  }

  @ParameterizedTest
  @EnumSource
  void everyMetricGoesOnSafelyAndSaysWhy(BirdMetric metric) throws IOException {
    String invalid = "SELECT CAST(x'61ff' AS TEXT)";
    files
        .add("shop", "SELECT nothing FROM item", "SELECT 1")
        .add("shop", invalid, invalid)
        .add("gone", "SELECT 1", "SELECT 1")
        .add("shop", "SELECT id FROM item", "DELETE FROM item")
        .add("shop", "SELECT 1", "SELECT nothing FROM item")
        .add("shop", "SELECT 1", 0);
    BenchmarkResult result = files.evaluate(on(metric));
    assertThat(outcomes(result))
        .containsExactly(
            "0.0 gold_failed",
            "0.0 gold_failed",
            "0.0 gold_failed",
            "0.0 rejected",
            "0.0 error",
            "0.0 no_sql");
    assertThat(String.join("\n", result.warnings()))
        .contains("not valid UTF-8 (index 1)", "\"gone\"", "read-only", "not text");
    assertThat(folder.resolve("gone")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"EX", "SOFT_F1"})
  void anEndlessPredictionTimesOut(BirdMetric metric) throws IOException {
    files.add("shop", "SELECT 1", Shop.ENDLESS);
    BenchmarkResult result = files.evaluate(on(metric).timeout(Duration.ofSeconds(1)));
    assertThat(outcomes(result)).containsExactly("0.0 timeout");
    assertThat(String.join("\n", result.warnings())).contains("time limit");
  }

  @Test
  void stepsRewardLessWorkAndRepeatExactly() throws IOException {
    files
        .add("shop", COUNT_TO_200, COUNT_TO_200)
        .add("shop", COUNT_TO_200, "SELECT 200")
        .add("shop", "SELECT 200", COUNT_TO_200);
    List<Double> scores = scores(files.evaluate(on(BirdMetric.STEPS)));
    assertThat(scores.get(0)).isEqualTo(1);
    assertThat(scores.get(1)).isGreaterThan(5).isCloseTo(1 / scores.get(2), within(1e-9));
    assertThat(scores(files.evaluate(on(BirdMetric.STEPS).threads(1)))).isEqualTo(scores);
  }

  @ParameterizedTest
  @EnumSource(names = {"VES", "R_VES"})
  void timedScoresFollowFromTheReportedRatio(BirdMetric metric) throws IOException {
    files.add("shop", COUNT_TO_200, COUNT_TO_200).add("shop", NOTHING, "");
    BenchmarkResult result = files.evaluate(on(metric).rounds(5));
    for (ScoredItem item : result.items()) {
      assertThat(item.measurements()).containsEntry("rounds", 5.0).containsKey("ratio_deviation");
      assertThat(item.score())
          .isPositive()
          .isEqualTo(Efficiency.score(metric, item.measurements().get("ratio")));
    }
    assertThat(result.scores().get("total"))
        .isBetween(result.scores().get("total_low"), result.scores().get("total_high"));
  }

  @ParameterizedTest
  @CsvSource({"2, 1.25", "1.99, 1", "1, 1", "0.5, 0.75", "0.49, 0.5", "0.25, 0.5", "0.24, 0.25"})
  void rVesScoresTheRootOfTheReward(double ratio, double reward) {
    assertThat(Efficiency.score(BirdMetric.R_VES, ratio)).isEqualTo(Math.sqrt(reward));
  }

  @Test
  void filesOutOfStepKeepTheOfficialNumberAndWarn() throws IOException {
    BenchmarkResult result =
        evaluate(
            BirdEdition.MINI_DEV,
            "SELECT 1\tshop\n\nSELECT\t2\tshop\nSELECT 3\tshop\n",
            "{\"1\": \"SELECT 2\", \"0\": \"SELECT 2\\t----- bird -----\\tother\"}",
            "[{\"difficulty\": \"simple\"}, {\"difficulty\": \"hard\", \"db_id\": \"x\"}, {}]");
    assertThat(result.scores()).containsEntry("simple", 0.0).containsEntry("total", 50.0);
    assertThat(String.join("\n", result.warnings()))
        .contains(
            "several tabs",
            "blank lines",
            "2 predictions for 3 golds",
            "key 1 is at index 0",
            "a prediction names another database",
            "3 entries for 2 items",
            "\"hard\" counts only in the total",
            "an entry names another database",
            "(moderate, challenging)");
  }

  @Test
  void theOriginalScriptsTakeTheDatabaseFromThePrediction() throws Exception {
    Shop.create(folder.resolve("other/other.sqlite"), "(7, 'Cap', 1)");
    String gold = "SELECT id FROM item\tshop\n" + NOTHING + "\tshop\n";
    String predictions = "{\"0\": \"SELECT 7\\t----- bird -----\\tother\", \"1\": 0}";
    assertThat(scores(evaluate(BirdEdition.ORIGINAL, gold, predictions, "")))
        .containsExactly(1.0, 0.0);
    assertThat(scores(evaluate(BirdEdition.MINI_DEV, gold, predictions, "")))
        .containsExactly(0.0, 1.0);
  }

  @Test
  void aFileOfSomethingElseIsRefused() {
    assertThatThrownBy(() -> evaluate(BirdEdition.MINI_DEV, "SELECT 1\tshop", "[{\"a\": 1}]", ""))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("holds no predictions");
  }

  private BirdEvaluator.Builder on(BirdMetric metric) {
    return BirdEvaluator.builder(metric, folder);
  }

  private BenchmarkResult evaluate(
      BirdEdition edition, String gold, String predictions, String difficulties)
      throws IOException {
    return on(BirdMetric.EX)
        .edition(edition)
        .build()
        .evaluate(
            Files.writeString(folder.resolve("gold"), gold),
            Files.writeString(folder.resolve("pred"), predictions),
            Files.writeString(folder.resolve("diff"), difficulties));
  }

  private static String row(Object... fields) {
    return "%-20s %-20s %-20s %-20s %-20s".formatted(fields);
  }

  private static List<Double> scores(BenchmarkResult result) {
    return result.items().stream().map(ScoredItem::score).toList();
  }

  private static List<String> outcomes(BenchmarkResult result) {
    return result.items().stream()
        .map(item -> item.score() + " " + item.verdict().outcome().label())
        .toList();
  }
}
