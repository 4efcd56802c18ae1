package dev.samerows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Spider2CommandTest {
  private Path root;

  @BeforeEach
  void writeBenchmark(@TempDir Path folder) throws IOException {
    root = folder;
    write("spider2-snow.jsonl", "{\"instance_id\": \"sf_local1\", \"db_id\": \"SHOP\"}");
    write("resource/databases/shop.sql", "CREATE TABLE t(a); INSERT INTO t VALUES (7);");
    write(
        "suite/gold/spider2snow_eval.jsonl",
        "{\"instance_id\": \"sf_local1\", \"condition_cols\": [], \"ignore_order\": true}");
    write("suite/gold/exec_result/sf_local1.csv", "a\n7\n");
    write("suite/mine/sf_local1.csv", "b\n7.001\n");
    write("suite/mine/sf_local1.sql", "SELECT 7");
  }

  @Test
  void takesTheOfficialFlagsAndLeavesTheTempDirAlone() throws IOException {
    Path kept = write("temp/keep.txt", "mine");
    Path perItem = root.resolve("items.tsv");
    Run run =
        run(
            "--mode=exec_result",
            "--max_workers=4",
            "--timeout=5",
            "--is_sql_debug",
            "--temp_dir=" + kept.getParent(),
            "--per-item=" + perItem);
    assertThat(run.status()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(run.out()).startsWith("{'sf_local1': 1}\nFinal score: 1.0, Correct examples: 1,");
    assertThat(perItem).hasContent("instance_id\tscore\toutcome\nsf_local1\t1\tmatch\n");
    assertThat(kept).hasContent("mine");
  }

  @Test
  void editionERefusesHardcodedSqlUnlessItIsAllowed() {
    Path report = root.resolve("report.json");
    Run screened = run("--edition=e");
    assertThat(screened.out()).startsWith("{'sf_local1': 0}");
    assertThat(screened.err()).contains("NO_FROM");
    assertThat(run("--edition=e", "--allow_hardcoded", "--report=" + report).out())
        .startsWith("{'sf_local1': 1}");
    assertThat(report).content().contains("SQLite 3.", "shop.sql", "sha256");
  }

  @Test
  void aRunawayQueryEndsAtTheTimeout() throws IOException {
    write(
        "suite/mine/sf_local1.sql",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n");
    Run run = run("--timeout=0.1");
    assertThat(run.out()).startsWith("{'sf_local1': 0}");
    assertThat(run.err()).contains("(timeout)");
  }

  @Test
  void badUsageNamesItsCause() throws IOException {
    assertRefused("only edition e", "--retired=" + write("retired.txt", "sf_local1"));
    assertRefused("--timeout", "--timeout=0");
    assertRefused("at least 1", "--max_workers=0");
    assertRefused("no such folder", "--databases=" + root.resolve("absent"));
    assertRefused("is the input too", "--per-item=" + root.resolve("suite/mine/sf_local1.csv"));
  }

  private void assertRefused(String cause, String flag) {
    Run run = run(flag);
    assertThat(run.status()).as(flag).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }

  private Run run(String... flags) {
    Stream<String> usual =
        Stream.of(
            "spider2",
            "--no-side-files",
            "--result_dir=" + root.resolve("suite/mine"),
            "--gold_dir=" + root.resolve("suite/gold"));
    return Run.of(Stream.concat(usual, Stream.of(flags)).toArray());
  }

  private Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
