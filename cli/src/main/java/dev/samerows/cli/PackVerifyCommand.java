package dev.samerows.cli;

import dev.samerows.fixtures.pack.PackException;
import dev.samerows.fixtures.pack.PackVerifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code samerows pack verify}. */
@Command(
    name = "verify",
    description = {
      "Check an evalpack's hashes, and run every gold on DuckDB and on SQLite.",
      "Prints each fault, and exits with 1 if there is any."
    },
    footerHeading = "%nExample:%n",
    footer = "  samerows pack verify shop")
final class PackVerifyCommand implements Callable<Integer> {
  private final Console console;

  @Parameters(paramLabel = "DIR", description = "The folder that pack build wrote.")
  private Path folder;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Queries at once (default: one for each processor).")
  private int threads = Runtime.getRuntime().availableProcessors();

  PackVerifyCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<String> faults;
    try {
      faults = verifier().verify(folder);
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

  private PackVerifier verifier() {
    try {
      return PackVerifier.create().threads(threads);
    } catch (IllegalArgumentException e) {
      throw new CommandException("--" + e.getMessage(), e);
    }
  }
}
