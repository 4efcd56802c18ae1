package dev.samerows.internal.engine.sqlite;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes and opens the only databases that a judge writes: those in its temporary folder. */
final class PrivateFiles {
  private PrivateFiles() {}

  /** Copies through a stream, so that a read-only source gives a copy that can be written. */
  static void copy(Path source, Path copy) throws IOException {
    try (InputStream in = Files.newInputStream(source)) {
      Files.copy(in, copy);
    }
  }

  static SqliteConnection openToWrite(SqliteConnection.Opener opener, Path file)
      throws SqliteException {
    return opener.open(
        file.toUri().toString(),
        SqliteConnection.OPEN_READ_WRITE_CREATE
            | SqliteConnection.OPEN_URI
            | SqliteConnection.OPEN_NO_MUTEX);
  }
}
