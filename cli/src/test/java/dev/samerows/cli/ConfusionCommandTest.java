package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfusionCommandTest {
  @TempDir Path folder;
  private Path databases;
  private Path labelled;

  @BeforeEach
  void writeShop() throws IOException {
    databases = Files.createDirectory(folder.resolve("a=b:c"));
    Files.writeString(
        databases.resolve("shop.sql"), "CREATE TABLE t(n); INSERT INTO t VALUES (1), (1), (2);");
    labelled =
        Files.writeString(
            folder.resolve("labelled.csv"),
            """
            db_id,gold,candidate,Label,kind
            shop,SELECT n FROM t,SELECT t.n FROM t,Not-spurious,a
            shop,SELECT n FROM t,SELECT DISTINCT n FROM t,SPURIOUS,a
            shop,SELECT n FROM t,SELECT nothing FROM t,equivalent,a
            shop,SELECT n FROM t,DROP TABLE t,spurious,b|<i>
            shop,SELECT wrong FROM t,SELECT n FROM t,equivalent,b|<i>
            shop,SELECT n FROM t WHERE n > 5,SELECT n FROM t WHERE n > 6,spurious,
            """);
  }

  @Test
  void publishedCountsGivePublishedRates() {
    assertThat(cells(published(276, 107, 0, 117, 0), 2))
        .containsExactly(
            "ori_verdict",
            "276",
            "107",
            "0",
            "117",
            "0",
            "0",
            "0.721 (0.674-0.763)",
            "0.000 (0.000-0.014)",
            "0.478 (0.413-0.543)");
    assertThat(cells(published(273, 64, 3, 160, 0), 2))
        .endsWith("0.810 (0.765-0.848)", "0.011 (0.004-0.031)", "0.286 (0.231-0.348)");
    assertThat(cells(published(0, 0, 40, 77, 2), 2))
        .endsWith("40", "77", "2", "0", "", "1.000 (0.912-1.000)", "0.000 (0.000-0.048)");
  }

  @Test
  void eachEnvironmentHasItsComparator() {
    Run run =
        confusion(
            "--json",
            "--comparator",
            "bag",
            "--environment",
            "plain=" + databases,
            "--environment",
            "own:tagged-set=" + databases);
    assertThat(run.out().lines())
        .satisfiesExactly(
            plain ->
                assertThat(plain)
                    .startsWith(counts("all", "plain", 1, 1, 1, 2, 1, 0))
                    .contains("\"comparator\":\"bag\""),
            own ->
                assertThat(own)
                    .startsWith(counts("all", "own", 1, 1, 1, 1, 2, 1))
                    .contains("\"na_equivalent\":1,\"na_spurious\":1", "\"gold_failed\":1"));
  }

  @Test
  void undecidedCountsAsAskedAndStaysVisible() {
    String environment = "--environment=e:tagged-set=" + databases;
    assertThat(confusion("--json", environment, "--undecided=refused").out())
        .startsWith(counts("all", "e", 1, 1, 1, 2, 1, 1));
    assertThat(confusion("--json", environment, "--undecided=wrong").out())
        .startsWith(counts("all", "e", 1, 2, 1, 1, 1, 1));
  }

  @Test
  void groupsByAnyColumnAndKeepsTextAsText() {
    String environment = "--environment=e=" + databases;
    assertThat(confusion(environment, "--by=kind", "--by=db,label").out())
        .contains("| (none)", "| b\\|\\<i\\>", "| shop / equivalent", "| shop / spurious");
    assertThat(confusion(environment, "--by=kind", "--json").out())
        .contains(counts("a", "e", 1, 1, 1, 0, 0, 0), "\"precision\":null");
    assertThat(confusion(labelled, environment, "--by=file", "--json").out())
        .contains(counts(labelled.toString(), "e", 2, 4, 2, 2, 2, 0));
  }

  @Test
  void savedVerdictsGiveTheSameCountsInEveryFormat() throws Exception {
    Path saved = folder.resolve("saved.jsonl");
    confusion("--environment=e:tagged-set=" + databases, "--save-verdicts", saved);
    Path parquet = folder.resolve("saved.parquet");
    Path csv = folder.resolve("saved.csv");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("COPY (FROM read_json('%s')) TO '%s'".formatted(saved, parquet));
      statement.execute("COPY (FROM read_json('%s')) TO '%s' (SEP ';')".formatted(saved, csv));
    }
    Files.writeString(csv, Files.readString(csv).replace("\n", "\r\n"), UTF_16);
    for (Path file : List.of(saved, parquet, csv)) {
      assertThat(Run.of("confusion", file, "--json").out())
          .startsWith(counts("all", "e_verdict", 1, 1, 1, 1, 2, 1));
    }
  }

  @Test
  void missingDatabaseIsAnErrorUnlessAllowed() throws IOException {
    Path other = Files.createDirectory(folder.resolve("other"));
    String environment = "--environment=e=" + other;
    assertRefused(Run.of("confusion", labelled, environment), "labelled.csv:2", "shop");
    assertThat(confusion(environment, "--allow-missing", "--json").out())
        .startsWith(counts("all", "e", 0, 0, 0, 0, 6, 0));
    Files.writeString(other.resolve("shop.sqlite"), "this is no database at all");
    assertRefused(Run.of("confusion", labelled, environment, "--allow-missing"), "shop.sqlite");
  }

  @Test
  void badInputNamesItsCause() {
    String environment = "--environment=e=" + databases;
    assertRefused(Run.withInput("label,verdict\nmaybe,1\n", "confusion", "-"), ":2:", "maybe");
    assertRefused(Run.withInput("label,verdict\nspurious,2\n", "confusion", "-"), ":2:", "\"2\"");
    assertRefused(Run.withInput("label,verdict\n,1\n", "confusion", "-"), ":2:", "empty");
    assertRefused(Run.of("confusion", labelled), "nothing to measure");
    assertRefused(Run.of("confusion", labelled, environment, "--by=knid"), "knid", "kind");
    assertRefused(Run.of("confusion", labelled, environment, environment), "two environments");
    assertRefused(Run.of("confusion", labelled, "--environment=e:bga=" + databases), "bga");
    assertRefused(Run.of("confusion", labelled, environment, "--html", labelled), "is the input");
  }

  private Run confusion(Object... flags) {
    Object[] args = new Object[flags.length + 2];
    args[0] = "confusion";
    args[1] = labelled;
    System.arraycopy(flags, 0, args, 2, flags.length);
    Run run = Run.of(args);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private static Run published(int tp, int fp, int fn, int tn, int na) {
    return Run.withInput(
        "label,ori_verdict\n"
            + "Not-spurious,accept\n".repeat(tp)
            + "Spurious,TRUE\n".repeat(fp)
            + "equivalent,0\n".repeat(fn)
            + "spurious,Spurious\n".repeat(tn)
            + "spurious,n/a\n".repeat(na),
        "confusion",
        "-");
  }

  private static List<String> cells(Run run, int line) {
    String row = run.out().lines().toList().get(line);
    return Arrays.stream(row.substring(1, row.length() - 1).split("\\|", -1))
        .map(String::strip)
        .toList();
  }

  private static String counts(
      String group, String environment, int tp, int fp, int fn, int tn, int na, int undecided) {
    return "{\"version\":1,\"group\":\"%s\",\"environment\":\"%s\",\"tp\":%s,\"fp\":%s,\"fn\":%s,\"tn\":%s,\"na\":%s,\"undecided\":%s,"
        .formatted(group, environment, tp, fp, fn, tn, na, undecided);
  }

  private static void assertRefused(Run run, String... words) {
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(words);
  }
}
