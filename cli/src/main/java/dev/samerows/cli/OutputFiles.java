package dev.samerows.cli;

import dev.samerows.DatabaseException;
import dev.samerows.Instance;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Creates the files that flags name, and refuses one that would destroy an input. */
final class OutputFiles {
  private OutputFiles() {}

  /** Returns an unbuffered stream to the emptied file, whose folder it creates if need be. */
  static OutputStream create(Path file, Path... inputs) {
    try {
      if (Files.isRegularFile(file)) {
        for (Path input : inputs) {
          if (Files.exists(input) && Files.isSameFile(file, input)) {
            throw new CommandException(file + ": is the input too; write to another file");
          }
        }
        if (Files.size(file) > 0 && isDatabase(file)) {
          throw new CommandException(file + ": is a database; write to another file");
        }
      }
      Path folder = file.getParent();
      if (folder != null && Files.notExists(folder)) {
        Files.createDirectories(folder);
      }
      return new FileOutputStream(file.toFile());
    } catch (IOException e) {
      throw new CommandException(file + ": cannot be written: " + e.getMessage(), e);
    }
  }

  private static boolean isDatabase(Path file) {
    try {
      Instance.of(file);
      return true;
    } catch (DatabaseException e) {
      return false;
    }
  }
}
