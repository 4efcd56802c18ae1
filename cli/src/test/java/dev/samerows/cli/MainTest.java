package dev.samerows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samerows.cli.internal.terminal.Console;
import java.io.InputStream;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MainTest {
  @Test
  void helpListsEverySubcommand() {
    Run run = Run.of("--help");
    assertThat(run.status()).isZero();
    assertThat(run.out()).contains(Subcommands.NAMES).contains("Example");
  }

  @Test
  void everyHelpHasAnExample() {
    Console console =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream());
    for (String name : Subcommands.NAMES) {
      if (!name.equals("help")) {
        assertExamples(name, new CommandLine(Subcommands.create(name, console)));
      }
    }
  }

  private static void assertExamples(String words, CommandLine command) {
    Run run = Run.of((Object[]) (words + " --help").split(" ", -1));
    assertThat(run.status()).isZero();
    assertThat(run.out()).containsPattern("Examples?:\\s+samerows " + words);
    command.getSubcommands().forEach((name, sub) -> assertExamples(words + " " + name, sub));
  }

  @Test
  void unknownSubcommandIsBadUsage() {
    Run run = Run.of("jduge");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("jduge", "samerows --help");
  }
}
