package dev.samerows.cli.internal.options;

import dev.samerows.cli.internal.terminal.CommandException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** A mixin with {@code --databases}. */
public final class DatabasesOption {
  @Option(
      names = "--databases",
      required = true,
      paramLabel = "DIR",
      description = "Holds the database x as the folder x/ or the file x.sqlite.")
  private Path folder;

  /** Returns the folder, or refuses a value that is none. */
  public Path folder() {
    if (!Files.isDirectory(folder)) {
      throw new CommandException(
          folder
              + (Files.exists(folder)
                  ? ": a file; --databases takes the folder that holds it"
                  : ": no such folder"));
    }
    return folder;
  }
}
