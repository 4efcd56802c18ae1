package dev.samerows.evaluation.spider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samerows.DatabaseException;
import dev.samerows.evaluation.InputException;
import dev.samerows.evaluation.benchmark.BenchmarkResult;
import dev.samerows.evaluation.internal.benchmark.Shop;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpiderEvaluatorTest {
  private static final String ONE = "SELECT 1\tshop\n";

  @TempDir Path folder;
  private SpiderEvaluator.Builder options;

  @BeforeEach
  void createSuite() throws Exception {
    Shop.create(folder.resolve("shop/shop.sqlite"), "(1, 'Pen', 2), (2, 'Ink', 2)");
    Shop.create(folder.resolve("shop/more.sqlite3"), "(1, 'Pen', 2), (2, 'Ink', 5)");
    options = SpiderEvaluator.builder(folder);
  }

  @Test
  void everyMemberMustAgreeAndStrayFilesAreSkipped() throws IOException {
    Files.writeString(folder.resolve("shop/shop.sqlite.txt"), "notes");
    BenchmarkResult result =
        evaluate(
            "SELECT name, price FROM item\tshop\n".repeat(2),
            "SELECT price, name FROM item\tshop\nSELECT name, 2 FROM item\n");
    assertThat(outcomes(result)).containsExactly("1 match", "0 mismatch");
    assertThat(result.items().get(1).verdict().member()).contains("more.sqlite3");
    assertThat(result.warnings()).singleElement().asString().contains("shop.sqlite.txt");
    assertThat(result.databases()).hasSize(2);
    assertThat(result.engines()).singleElement().asString().startsWith("SQLite 3.");
  }

  @Test
  void dialoguesAddJointAndTurnAccuracy() throws IOException {
    BenchmarkResult result =
        evaluate(
            ONE.repeat(6) + "\n" + ONE.repeat(2),
            "SELECT 1\n".repeat(6) + "\nSELECT 1\nSELECT 2\n");
    assertThat(result.officialOutput().replaceAll(" +\n", "\n").replaceAll(" {6,}", "|"))
        .isEqualTo(
            """
            |easy|medium|hard|extra|all|joint_all
            count|8|0|0|0|8|2
            =====================   EXECUTION ACCURACY     =====================
            execution|0.875|0.000|0.000|0.000|0.875|0.500


            |turn 1|turn 2|turn 3|turn 4|turn > 4
            count|2|2|1|1|2
            =====================   TURN EXECUTION ACCURACY     =====================
            execution|1.000|0.500|1.000|1.000|1.000
            """);
    assertThat(result.warnings()).isEmpty();
  }

  @Test
  void blankPredictionScoresZeroInItsPlace() throws IOException {
    BenchmarkResult result = evaluate(ONE.repeat(3), "SELECT 1\n\nSELECT 1\n");
    assertThat(outcomes(result)).containsExactly("1 match", "0 no_sql", "1 match");
    assertThat(result.warnings()).singleElement().asString().contains("empty prediction");
  }

  @Test
  void strayBlankLinesAndUtf16AreRead() throws IOException {
    Path gold = Files.writeString(folder.resolve("gold"), ONE + "SELECT 2\tshop\n\n\n");
    Path predictions =
        Files.writeString(
            folder.resolve("pred"),
            "\uFEFF\r\nSELECT 1\r\n\r\n\r\nSELECT 2\r\n",
            StandardCharsets.UTF_16LE);
    assertThat(options.build().evaluate(gold, predictions).scores())
        .containsEntry("all", 1.0)
        .doesNotContainKey("joint_all");
  }

  @Test
  void filesThatCannotBePairedAreRefused() {
    assertThatThrownBy(() -> evaluate(ONE.repeat(4), "SELECT 1\n\nSELECT 1\n"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("2 predictions for 4 golds");
    assertThatThrownBy(() -> evaluate(ONE, "")).hasMessageEndingWith("holds no prediction");
    assertThatThrownBy(() -> evaluate(ONE + "SELECT 1 shop\n", "SELECT 1\n"))
        .hasMessageContaining("gold:2: no tab");
    assertThatThrownBy(() -> evaluate("SELECT 1\t../shop\n", "SELECT 1\n"))
        .isInstanceOf(DatabaseException.class);
  }

  @Test
  void silentMistakesKeepTheOfficialNumberAndWarn() throws IOException {
    BenchmarkResult result =
        evaluate("SELECT 'value'\tshop\n" + ONE + ONE, "SELECT 'value'\nSELECT 1\t+ 1\n");
    assertThat(outcomes(result)).containsExactly("0 mismatch", "1 match");
    assertThat(String.join("\n", result.warnings()))
        .contains("2 predictions for 3 golds", "a tab ends the SQL", "each \"value\"");
  }

  @Test
  void goesOnWhereTheOfficialScriptWouldCrashWriteOrHang() throws IOException {
    options.timeout(Duration.ofSeconds(1));
    BenchmarkResult result =
        evaluate(
            "SELECT nothing FROM item\tshop\nSELECT 1\tgone\n"
                + ONE.repeat(2)
                + "SELECT count(*) FROM item\tshop\nSELECT 1 WHERE 0\tshop\n",
            "SELECT 1\nSELECT 1\nDROP TABLE item\n" + Shop.ENDLESS + "\nSELECT 2\n-- none\n");
    assertThat(outcomes(result))
        .containsExactly(
            "0 gold_failed", "0 gold_failed", "0 rejected", "0 timeout", "1 match", "1 no_sql");
    assertThat(result.warnings()).hasSize(4);
  }

  @Test
  void distinctIsDeletedUnlessKept() throws IOException {
    String gold = "SELECT DISTINCT price FROM item\tshop";
    assertThat(outcomes(evaluate(gold, "SELECT price FROM item"))).containsExactly("1 match");
    options.keepDistinct(true);
    assertThat(outcomes(evaluate(gold, "SELECT price FROM item"))).containsExactly("0 mismatch");
  }

  @Test
  void plugValueTriesTheGoldsValuesInEverySlot() throws IOException {
    String gold = "SELECT id FROM item WHERE name = 'Ink' AND price>-1.5\tshop\n".repeat(2);
    String predictions =
        """
        SELECT T1.id FROM item AS T1 WHERE price > 9 AND name = "x";
        SELECT name FROM item WHERE name = 'x'
        """;
    assertThat(outcomes(evaluate(gold, predictions))).containsExactly("0 mismatch", "0 mismatch");
    options.plugValue(true);
    assertThat(outcomes(evaluate(gold, predictions))).containsExactly("1 match", "0 mismatch");
  }

  @Test
  void plugValueGivesUpOnTooManyVersions() throws IOException {
    options.plugValue(true).timeout(Duration.ofSeconds(1));
    BenchmarkResult result = evaluate("SELECT 1, 2, 3\tshop", "SELECT 0" + " + 0".repeat(70));
    assertThat(outcomes(result)).containsExactly("0 undecided");
    assertThat(result.warnings()).singleElement().asString().contains("too many ways");
  }

  private BenchmarkResult evaluate(String gold, String predictions) throws IOException {
    return options
        .build()
        .evaluate(
            Files.writeString(folder.resolve("gold"), gold),
            Files.writeString(folder.resolve("pred"), predictions));
  }

  private static List<String> outcomes(BenchmarkResult result) {
    return result.items().stream()
        .map(item -> (int) item.score() + " " + item.verdict().outcome().label())
        .toList();
  }
}
