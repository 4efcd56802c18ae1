package dev.samerows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SignalTest {
  @Test
  @Timeout(120)
  void sigtermStopsARunawayAndWritesNoVerdictForIt(@TempDir Path folder) throws Exception {
    Path temp = Files.createDirectory(folder.resolve("temp"));
    Path err = folder.resolve("err");
    Process process =
        new ProcessBuilder(
                Run.text(
                    Path.of(System.getProperty("java.home"), "bin", "java"),
                    "--enable-native-access=ALL-UNNAMED",
                    "-Djava.io.tmpdir=" + temp,
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName(),
                    "judge",
                    "-",
                    "--databases",
                    Checkout.DATABASES,
                    "--timeout=1000"))
            .redirectError(err.toFile())
            .start();
    try {
      process.outputWriter(UTF_8).append(JudgeCommandTest.GOOD + JudgeCommandTest.RUNAWAY).flush();
      assertThat(process.inputReader(UTF_8).readLine()).contains("\"match\"");
      process.toHandle().destroy();
      assertThat(process.waitFor()).isIn(143, ExitStatus.INTERRUPTED);
      assertThat(process.inputReader(UTF_8).readLine()).isNull();
      assertThat(Files.readString(err)).doesNotContain("Exception");
      assertThat(temp).isEmptyDirectory();
    } finally {
      process.destroyForcibly();
    }
  }
}
