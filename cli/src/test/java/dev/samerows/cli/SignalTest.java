package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.cli.internal.terminal.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class SignalTest {
  private static final String RUNAWAY =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n";

  @TempDir Path folder;

  @Test
  @Timeout(120)
  void sigtermStopsARunawayAndWritesNoVerdictForIt() throws Exception {
    Process process = start("judge", "-", "--databases", Checkout.DATABASES, "--timeout=1000");
    try {
      process.outputWriter(UTF_8).append(JudgeCommandTest.GOOD + JudgeCommandTest.RUNAWAY).flush();
      assertThat(process.inputReader(UTF_8).readLine()).contains("\"match\"");
      assertStopsCleanly(process);
    } finally {
      process.destroyForcibly();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bird ex --predicted_sql_path=pred.json --ground_truth_path=gold.sql --db_root_path=.",
        "spider --gold=gold.sql --pred=mine/local1.sql --db=.",
        "spider2 --result_dir=mine --databases=. --instances=instances.jsonl"
      })
  @Timeout(120)
  void sigtermStopsABenchmarkWithNoScoreAndNoTemporaryFile(String command) throws Exception {
    // A script is loaded into a temporary file.
    write("shop.sql", "CREATE TABLE t (a);");
    write("gold.sql", "SELECT 1\tshop");
    write("pred.json", "{\"0\": \"" + RUNAWAY + "\"}");
    write("mine/local1.sql", RUNAWAY);
    write("instances.jsonl", "{\"instance_id\": \"local1\", \"db\": \"shop\"}");
    write(
        "gold/spider2lite_eval.jsonl",
        "{\"instance_id\": \"local1\", \"condition_cols\": [], \"ignore_order\": true}");
    write("gold/exec_result/local1.csv", "a\n1\n");
    Process process = start((Object[]) command.split(" "));
    try {
      while (!hasScratchFolder()) {
        assertThat(process.waitFor(20, MILLISECONDS)).as(this::err).isFalse();
      }
      assertStopsCleanly(process);
      assertThat(folder.resolve("log.txt")).doesNotExist();
    } finally {
      process.destroyForcibly();
    }
  }

  private Process start(Object... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("temp")),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(Run.text(arguments)));
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectError(folder.resolve("err").toFile())
        .start();
  }

  private void assertStopsCleanly(Process process) throws Exception {
    process.toHandle().destroy();
    assertThat(process.waitFor()).isIn(143, ExitStatus.INTERRUPTED);
    assertThat(process.inputReader(UTF_8).readLine()).isNull();
    assertThat(err()).doesNotContain("Exception");
    assertThat(folder.resolve("temp")).isEmptyDirectory();
  }

  private boolean hasScratchFolder() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("temp"))) {
      return files.anyMatch(file -> file.getFileName().toString().startsWith("samerows-"));
    }
  }

  private String err() {
    return Assertions.contentOf(folder.resolve("err").toFile(), UTF_8);
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(folder.resolve(path).getParent());
    Files.writeString(folder.resolve(path), text);
  }
}
