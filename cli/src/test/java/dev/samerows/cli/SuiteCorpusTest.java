package dev.samerows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.evaluation.input.JsonRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@Tag("builds-suites")
@EnabledIfSystemProperty(named = "samerows.corpus", matches = ".+")
class SuiteCorpusTest {
  private final Path corpus = Path.of(System.getProperty("samerows.corpus"));

  @TempDir Path out;

  @Test
  void suitesRefuseSpuriousPredictionsAndAcceptEquivalentOnes() {
    Map<String, List<Boolean>> wrong = new HashMap<>();
    for (String[] source : new String[][] {{"spider", "database"}, {"bird", "databases"}}) {
      Path pairs = corpus.resolve("labelled/predictions-" + source[0] + ".jsonl");
      List<String> verdicts = judgeOnSuites(pairs, corpus.resolve(source[0]).resolve(source[1]));
      List<InputRecord> records = JsonRecords.readAll(pairs);
      for (int i = 0; i < records.size(); i++) {
        String label = records.get(i).text("label");
        String right = label.equals("spurious") ? "\"mismatch\"" : "\"match\"";
        wrong
            .computeIfAbsent(label, unused -> new ArrayList<>())
            .add(!verdicts.get(i).contains(right));
      }
    }
    assertThat(wrong.get("spurious"))
        .hasSize(80)
        .filteredOn(miss -> miss)
        .hasSizeLessThanOrEqualTo(8);
    assertThat(wrong.get("equivalent"))
        .hasSize(270)
        .filteredOn(miss -> miss)
        .hasSizeLessThanOrEqualTo(5);
  }

  @Test
  void witnessesAreFoundForSpuriousPredictionsAndAreSmall() throws IOException {
    List<String> spurious =
        Files.readAllLines(corpus.resolve("labelled/predictions-spider.jsonl")).stream()
            .filter(line -> line.contains("\"label\": \"spurious\""))
            .toList();
    Run run =
        Run.withInput(
            String.join("\n", spurious),
            "suite",
            "witness",
            "-",
            "--databases",
            corpus.resolve("spider/database"),
            "--out",
            out);
    List<Long> sizes =
        JsonRecords.readAll(Files.writeString(out.resolve("found.jsonl"), run.out())).stream()
            .map(line -> (Long) line.get("row_count"))
            .filter(Objects::nonNull)
            .sorted()
            .toList();
    assertThat(sizes).hasSizeGreaterThanOrEqualTo((int) Math.ceil(0.95 * spurious.size()));
    assertThat(sizes.get(sizes.size() / 2)).isLessThanOrEqualTo(10);
  }

  @Test
  void provenRewritesAreNeverRefusedOnSuitesFromASchema() {
    List<String> verdicts =
        judgeOnSuites(
            corpus.resolve("labelled/sqlsolver-spark.jsonl"), corpus.resolve("labelled/schemas"));
    assertThat(verdicts).hasSize(102).noneMatch(line -> line.contains("\"mismatch\""));
    assertThat(verdicts).filteredOn(line -> line.contains("\"match\"")).hasSizeGreaterThan(85);
  }

  private List<String> judgeOnSuites(Path pairs, Path databases) {
    Run build = Run.of("suite", "build", pairs, "--databases", databases, "--out", out);
    assertThat(build.status()).as(build.err()).isZero();
    return Run.of("judge", pairs, "--databases", out, "--comparator", "suite")
        .out()
        .lines()
        .toList();
  }
}
