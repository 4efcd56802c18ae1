package dev.samerows.internal.engine.sqlite;

import dev.samerows.DatabaseException;
import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.internal.engine.Rows;
import dev.samerows.internal.engine.Session;
import dev.samerows.internal.engine.Snapshot;
import dev.samerows.internal.engine.ValueCollector;
import dev.samerows.internal.engine.WorkMeter;
import dev.samerows.internal.hash.CellSink;
import dev.samerows.internal.sql.Statement;
import dev.samerows.internal.sql.Tokens;
import dev.samerows.internal.sql.Volatility;
import dev.samerows.rows.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A read-only SQLite connection under the guard and the limits, on either path. */
final class SqliteSession implements Session {
  private static final int PAGE_CACHE_KIB = 32 * 1024;
  private static final int CONNECTION_BYTES = 128 * 1024;
  // A default build's limit. The driver's is larger.
  private static final int MOST_COLUMNS = 2000;

  private final SqliteConnection connection;
  private final Snapshot database;
  private final Path file;
  private final Limits limits;
  private final SqliteGuard guard;
  private final Set<String> volatileNames;

  SqliteSession(
      SqliteConnection connection, Snapshot database, Path file, Limits limits, boolean driver)
      throws SqliteException {
    this.connection = connection;
    this.database = database;
    this.file = file;
    this.limits = limits;
    Set<String> tables = new HashSet<>();
    Map<String, String> views = new HashMap<>();
    // This also parses the schema, which must happen before the limits bind.
    readSchema(connection, tables, views);
    this.guard = new SqliteGuard(connection, tables, driver, limits.memoryBytes());
    this.volatileNames =
        views.isEmpty() ? Set.of() : Volatility.volatileNames(views, Engine.SQLITE);
    connection.execute("PRAGMA cache_size = -" + PAGE_CACHE_KIB);
    connection.execute("PRAGMA temp_store = FILE");
    connection.execute("PRAGMA query_only = ON");
    connection.limit(SqliteConnection.LIMIT_ATTACHED, 0);
    connection.limit(SqliteConnection.LIMIT_COLUMN, MOST_COLUMNS);
    connection.limit(SqliteConnection.LIMIT_LENGTH, limits.valueBytes());
    connection.limit(SqliteConnection.LIMIT_PATTERN_LENGTH, limits.patternBytes());
  }

  private static void readSchema(
      SqliteConnection connection, Set<String> tables, Map<String, String> views)
      throws SqliteException {
    String sql =
        "SELECT name, CASE type WHEN 'view' THEN sql END FROM sqlite_master"
            + " WHERE type IN ('table', 'view')";
    ValueCollector cells = new ValueCollector(Long.MAX_VALUE);
    try (SqliteConnection.Compiled schema = connection.compile(sql)) {
      while (schema.step()) {
        schema.read(cells);
        List<Value> row = cells.endRow();
        tables.add(Tokens.lower(row.get(0).asText()));
        if (!row.get(1).isNull()) {
          views.put(row.get(0).asText(), row.get(1).asText());
        }
      }
    }
  }

  @Override
  public Rows start(Statement statement, WorkMeter work) throws QueryException {
    try {
      Cursor cursor = new Cursor(connection.compile(guard.admit(statement)), work);
      try {
        statement.requireQuery();
        if (work.isOn()) {
          connection.watchProgress(work.interval(), () -> work.spend(work.interval()));
        }
        return cursor;
      } catch (QueryException | SqliteException e) {
        cursor.close();
        throw e;
      }
    } catch (SqliteException e) {
      throw failure(e);
    }
  }

  @Override
  public void abort() {
    connection.abort();
  }

  @Override
  public boolean isReusable() {
    return true;
  }

  @Override
  public Set<String> volatileNames() {
    return volatileNames;
  }

  @Override
  public Optional<Path> contentFile() {
    return Optional.of(file);
  }

  @Override
  public long idleBytes() {
    return CONNECTION_BYTES + Math.min(database.bytes(), PAGE_CACHE_KIB * 1024L);
  }

  @Override
  public void close() {
    connection.close();
  }

  private QueryException failure(SqliteException e) {
    String message = SqliteGuard.unmarked(e.text());
    return switch (e.code()) {
      case SqliteException.TOO_BIG ->
          new QueryException(
              Outcome.TOO_LARGE, "a value or row is larger than " + limits.valueBytes() + " bytes");
      case SqliteException.NO_MEMORY, SqliteException.FULL ->
          new QueryException(Outcome.TOO_LARGE, message);
      case SqliteException.READ_ONLY ->
          new QueryException(Outcome.REJECTED, "only a read-only query may run");
      case SqliteException.CORRUPT,
          SqliteException.NOT_A_DATABASE,
          SqliteException.IO_ERROR,
          SqliteException.CANNOT_OPEN ->
          throw new DatabaseException(database.instance() + ": " + message);
      default ->
          message.equals("LIKE or GLOB pattern too complex")
              ? new QueryException(
                  Outcome.TOO_LARGE, "a pattern is longer than " + limits.patternBytes() + " bytes")
              : new QueryException(Outcome.ERROR, message);
    };
  }

  private final class Cursor implements Rows {
    private final SqliteConnection.Compiled statement;
    private final WorkMeter work;

    Cursor(SqliteConnection.Compiled statement, WorkMeter work) {
      this.statement = statement;
      this.work = work;
    }

    @Override
    public int width() {
      return statement.width();
    }

    @Override
    public List<String> columnNames() {
      List<String> names = new ArrayList<>();
      try {
        for (int column = 0; column < width(); column++) {
          names.add(statement.columnName(column));
        }
      } catch (SqliteException e) {
        throw new IllegalStateException(e);
      }
      return List.copyOf(names);
    }

    @Override
    public boolean step() throws QueryException {
      try {
        return statement.step();
      } catch (SqliteException e) {
        throw work.isSpent() ? work.failure() : failure(e);
      }
    }

    @Override
    public void read(CellSink sink) throws QueryException {
      try {
        statement.read(sink);
      } catch (SqliteException e) {
        throw failure(e);
      }
    }

    @Override
    public void close() {
      if (work.isOn()) {
        connection.unwatchProgress();
      }
      statement.close();
    }
  }
}
