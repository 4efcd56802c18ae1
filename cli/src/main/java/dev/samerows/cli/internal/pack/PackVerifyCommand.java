package dev.samerows.cli.internal.pack;

import dev.samerows.cli.internal.options.ThreadsOption;
import dev.samerows.cli.internal.terminal.CommandException;
import dev.samerows.cli.internal.terminal.Console;
import dev.samerows.cli.internal.terminal.ExitStatus;
import dev.samerows.fixtures.pack.PackException;
import dev.samerows.fixtures.pack.PackVerifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code samerows pack verify}. */
@Command(
    name = "verify",
    description = {
      "Check an evalpack's hashes, and run every gold on DuckDB and on SQLite.",
      "Prints each fault, and exits with 1 if there is any."
    },
    customSynopsis = "samerows pack verify DIR [OPTIONS]",
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  samerows pack verify shop")
final class PackVerifyCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "DIR", description = "The folder that pack build wrote.")
  private Path folder;

  @Mixin private ThreadsOption threads;

  PackVerifyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> faults;
    try {
      faults = PackVerifier.create().threads(threads.count()).verify(folder);
    } catch (PackException e) {
      throw new CommandException(e.getMessage(), e);
    }
    faults.forEach(console.out()::println);
    console.out().flush();
    console
        .err()
        .println(
            folder
                + ": "
                + (faults.isEmpty()
                    ? "every file and answer is as declared"
                    : "not sound; faults: " + faults.size()));
    return faults.isEmpty() ? ExitStatus.OK : ExitStatus.CHECK_FAILED;
  }
}
