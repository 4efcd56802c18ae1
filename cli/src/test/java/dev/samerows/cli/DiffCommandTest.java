package dev.samerows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code diff}, and what it shares with {@code judge}: explanations and comparator options. */
class DiffCommandTest {
  @TempDir Path folder;
  private Path shop;

  @BeforeEach
  void createDatabase() throws IOException {
    String script =
        "CREATE TABLE t (id, name); INSERT INTO t VALUES (1, 'Tern'), (2, 'Skua'), (3, NULL)";
    shop = Files.writeString(folder.resolve("shop.sql"), script);
  }

  @Test
  void showsBothResultsAndWhatDiffers() {
    Run run =
        Run.of("diff", shop, "SELECT * FROM t", "SELECT * FROM t WHERE id > 1", "--sample-rows=2");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .isEqualToNormalizingNewlines(
            """
            Different rows on shop.sql (set): the candidate lacks 1 row of the gold.

            gold: 3 rows, 2 columns  |  candidate: 2 rows, 2 columns
            id  name                 |  id  name
            --  ------               |  --  ------
            1   'Tern'               |  2   'Skua'
            2   'Skua'               |  3   NULL
            ... 1 more               |
                                     |
            only in the gold: 1      |  only in the candidate: 0
            id  name                 |
            --  ------               |
            1   'Tern'               |
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT 1, 2 | SELECT 2, 1 | --comparator=fair | 0 | Same rows (fair).
          SELECT 1, 2 | SELECT 2, 1 | --any-column-order | 0 | (set +any-column-order)
          SELECT 1, 2 | SELECT 2, 1 | --comparator=fair --no-any-column-order | 1 | columns come in
          SELECT 1.0 | SELECT 1.01 | --tolerance=0.02 --informative | 0 | Same rows
          SELECT id FROM t LIMIT 1 | SELECT 2 | --ties-at-limit | 0 | Same rows
          SELECT id FROM t ORDER BY 1 | VALUES (2), (1), (3) | --row-order | 1 | rows come in
          SELECT 1 | SELECT nope | --sample-rows=1 | 1 | no such column: nope
          SELECT nope | SELECT 1 | --sample-rows=1 | 2 | the gold failed
          SELECT NULL | SELECT NULL | --informative | 2 | undecided
          SELECT 1 | SELECT 1 | --tolerance=NaN | 2 | tolerance must be
          SELECT 1 | SELECT 1 | --comparator=spider --row-order | 2 | takes no options
          SELECT 1 | SELECT 1 | --sample-rows=-1 | 2 | negative
          """)
  void exitStatus(String gold, String candidate, String flags, int status, String text) {
    String line =
        String.join("|", "diff", shop.toString(), gold, candidate, flags.replace(' ', '|'));
    Run run = Run.of((Object[]) line.split("\\|"));
    assertThat(run.status()).as(run.err()).isEqualTo(status);
    assertThat(status == 2 ? run.err() : run.out()).contains(text);
  }

  @Test
  void valuesCannotControlTheTerminal() {
    Run run = Run.of("diff", shop, "SELECT 1", "SELECT char(27, 10) AS x");
    assertThat(run.out()).contains("'\\u001b\\n'").doesNotContain("\u001b");
  }

  @Test
  void queryMayStartWithAComment() {
    Run run = Run.of("diff", shop, "-- one\nSELECT 1", "SELECT 1");
    assertThat(run.status()).as(run.err()).isZero();
  }

  @Test
  void missingDatabaseIsBadInput() {
    Run run = Run.of("diff", folder.resolve("none.sqlite"), "SELECT 1", "SELECT 1");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("none.sqlite: no such file");
  }

  @Test
  void judgeExplainsMismatchesOnlyWhenAsked() {
    String pairs =
        """
        {"id": 1, "db": "shop", "gold": ["SELECT nope", "SELECT 1 a, 'x' b"], \
        "candidates": ["SELECT 1, 'x'", "SELECT 9e999 a, x'0f' b", "SELECT nope"]}
        """;
    assertThat(Run.withInput(pairs, "judge", "-", "--databases", folder).out())
        .contains("mismatch")
        .doesNotContain("explanation");
    Run run = Run.withInput(pairs, "judge", "-", "--databases", folder, "--explain");
    assertThat(run.out().lines().filter(line -> line.contains("explanation")))
        .singleElement()
        .asString()
        .endsWith(
            """
            "explanation":{"cause":"other_rows","summary":"each side has rows that the other lacks",\
            "gold":{"columns":["a","b"],"row_count":1,"complete":true},\
            "candidate":{"columns":["a","b"],"row_count":1,"complete":true},\
            "missing":{"count":1,"rows":[[1,"x"]]},\
            "extra":{"count":1,"rows":[[{"real":"Infinity"},{"blob":"0f"}]]}}}\
            """);
  }
}
