package dev.samerows.internal.engine.sqlite;

import dev.samerows.Instance;
import dev.samerows.internal.engine.Scratch;
import dev.samerows.internal.engine.Snapshot;
import dev.samerows.internal.engine.ValueCollector;
import dev.samerows.rows.Value;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Private copies of databases with an index on every column, within a budget of disk. */
final class IndexedCopies {
  // Below this, a scan costs less than making the copy.
  private static final long SMALLEST_FILE = 128 << 10;
  private static final int STEPS_BETWEEN_CHECKS = 1_000_000;
  // Every column of an ordinary table that is no key of its rows and leads no index yet.
  private static final String WANTED =
      """
      SELECT printf('"%w" ("%w")', t.name, c.name) FROM sqlite_master t, pragma_table_info(t.name) c
      WHERE t.type = 'table' AND t.rootpage > 0 AND substr(t.name, 1, 7) <> 'sqlite_' AND c.pk <> 1
        AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) i, pragma_index_info(i.name) k
                        WHERE k.seqno = 0 AND k.cid = c.cid AND NOT i.partial)
      """;

  /** The file to read for a database, and what it takes of the budget. */
  private record Copy(Snapshot source, Path file, long bytes) {}

  private final SqliteConnection.Opener opener;
  private final Scratch scratch;
  private final long budget;
  private final Map<Instance, Copy> copies = new ConcurrentHashMap<>();
  private long spent;

  IndexedCopies(SqliteConnection.Opener opener, Scratch scratch, long budget) {
    this.opener = opener;
    this.scratch = scratch;
    this.budget = budget;
  }

  /** Returns the copy of a database's settled file, or that file. A snapshot keeps its answer. */
  Path of(Snapshot database, Path file) {
    if (budget == 0 || file.toFile().length() < SMALLEST_FILE) {
      return file;
    }
    Copy copy = copies.get(database.instance());
    return (copy != null && copy.source().equals(database) ? copy : renew(database, file)).file();
  }

  /** One copy is made at a time, so that each knows what is left of the budget. */
  private synchronized Copy renew(Snapshot database, Path file) {
    Copy old = copies.get(database.instance());
    if (old != null && old.source().equals(database)) {
      return old;
    }
    if (old != null && old.bytes() > 0 && old.file().toFile().delete()) {
      spent -= old.bytes();
    }
    Path target = scratch.newDatabase();
    Copy copy;
    try {
      build(file, target, budget - spent);
      copy = new Copy(database, target, Files.size(target));
    } catch (IOException | SqliteException e) {
      boolean unusedGone = target.toFile().delete();
      if (!scratch.isClosed()) {
        System.getLogger("dev.samerows")
            .log(
                Level.WARNING,
                "{0} is read without added indexes: {1}",
                database.instance(),
                cause(e));
      }
      copy = new Copy(database, file, 0);
    }
    spent += copy.bytes();
    copies.put(database.instance(), copy);
    return copy;
  }

  private static String cause(Exception e) {
    return e instanceof SqliteException failure && failure.code() == SqliteException.FULL
        ? "they do not fit the budget or the disk"
        : String.valueOf(e.getMessage());
  }

  private void build(Path file, Path target, long room) throws IOException, SqliteException {
    if (Files.size(file) > room) {
      throw new SqliteException(SqliteException.FULL, "no room");
    }
    PrivateFiles.copy(file, target);
    try (SqliteConnection writer = PrivateFiles.openToWrite(opener, target)) {
      writer.execute("PRAGMA journal_mode = OFF");
      writer.execute("PRAGMA synchronous = OFF");
      writer.execute("PRAGMA cache_size = -32768");
      long pages = room / column(writer, "PRAGMA page_size").get(0).asLong();
      writer.execute("PRAGMA max_page_count = " + Math.min(pages, Integer.MAX_VALUE));
      writer.watchProgress(STEPS_BETWEEN_CHECKS, scratch::isClosed);
      try {
        writer.execute("BEGIN");
        int count = 0;
        for (Value wanted : column(writer, WANTED)) {
          writer.execute("CREATE INDEX samerows_index_" + count++ + " ON " + wanted.asText());
        }
        writer.execute("ANALYZE");
        writer.execute("COMMIT");
      } finally {
        writer.unwatchProgress();
      }
    }
  }

  private static List<Value> column(SqliteConnection connection, String sql)
      throws SqliteException {
    List<Value> values = new ArrayList<>();
    ValueCollector cells = new ValueCollector(Long.MAX_VALUE);
    try (SqliteConnection.Compiled rows = connection.compile(sql)) {
      while (rows.step()) {
        rows.read(cells);
        values.add(cells.endRow().get(0));
      }
    }
    return values;
  }
}
