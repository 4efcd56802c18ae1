package dev.samerows.internal.engine.duckdb;

import dev.samerows.DatabaseException;
import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.internal.engine.Rows;
import dev.samerows.internal.engine.Session;
import dev.samerows.internal.engine.Snapshot;
import dev.samerows.internal.engine.WorkMeter;
import dev.samerows.internal.hash.CellSink;
import dev.samerows.internal.sql.Statement;
import dev.samerows.internal.sql.Volatility;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.ProfilerPrintFormat;

/** A DuckDB of its own with one connection, so that its limits and its state are one query's. */
final class DuckDbSession implements Session {
  private static final long INSTANCE_BYTES = 8L << 20;
  private static final Pattern ROWS_IN_PROFILE =
      Pattern.compile("(?<!\\\\)\"total_(?:intermediate_rows|rows_scanned)\": *(\\d+)");

  private final DuckDBConnection connection;
  private final ByteBuffer pointer;
  private final DuckDbBackend backend;
  private final Limits limits;
  private final Snapshot database;
  private final Path file;
  private final Path spill;
  private final Set<String> volatileNames;
  private boolean profiling;
  private boolean reusable = true;

  DuckDbSession(
      DuckDBConnection connection, DuckDbBackend backend, Snapshot database, Path file, Path spill)
      throws SQLException {
    this.connection = connection;
    this.pointer = Bindings.pointer(Bindings.CONNECTION_POINTER, connection);
    this.backend = backend;
    this.limits = backend.limits();
    this.database = database;
    this.file = file;
    this.spill = spill;
    this.volatileNames = backend.volatileNames(database, () -> findVolatileNames(connection));
    SizeGuards.install(connection, limits);
  }

  private static Set<String> findVolatileNames(DuckDBConnection connection) throws SQLException {
    String sql =
        "SELECT view_name, sql FROM duckdb_views() WHERE NOT internal UNION ALL"
            + " SELECT function_name, macro_definition FROM duckdb_functions() WHERE NOT internal";
    Map<String, String> definitions = new HashMap<>();
    try (PreparedStatement query = connection.prepareStatement(sql);
        ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        definitions.merge(rows.getString(1), " " + rows.getString(2), String::concat);
      }
    }
    return Volatility.volatileNames(definitions, Engine.DUCKDB);
  }

  @Override
  public Rows start(Statement statement, WorkMeter work) throws QueryException {
    try {
      Set<String> words = DuckDbGuard.words(statement.text());
      backend.guard().check(statement, words, connection);
      // A PIVOT that finds its own columns leaves a temporary type behind.
      reusable &= !words.contains("pivot") && !words.contains("pivot_wider");
      profile(work.isOn());
      Chunks chunks = run(statement, statement.text());
      BitSet unreadable = chunks.unreadable();
      if (!unreadable.isEmpty()) {
        int width = chunks.width();
        chunks.close();
        chunks = run(statement, asJson(statement.text(), width, unreadable));
      }
      return new Cursor(chunks, work);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private Chunks run(Statement statement, String sql) throws SQLException, QueryException {
    DuckDBPreparedStatement prepared = connection.prepare(sql);
    try {
      statement.requireQuery();
    } catch (QueryException e) {
      prepared.close();
      throw e;
    }
    return new Chunks(prepared, backend.isNative(), limits.valueBytes());
  }

  /** Has DuckDB write the columns that cannot be read, such as a VARIANT, as JSON text. */
  private static String asJson(String sql, int width, BitSet unreadable) {
    return IntStream.range(0, width)
        .mapToObj(i -> (unreadable.get(i) ? "to_json(#%s)::VARCHAR" : "#%s").formatted(i + 1))
        .collect(Collectors.joining(", ", "SELECT ", " FROM (" + sql + ")"));
  }

  private void profile(boolean wanted) throws SQLException {
    if (wanted != profiling) {
      try (java.sql.Statement setting = connection.createStatement()) {
        setting.execute(wanted ? "SET enable_profiling = 'no_output'" : "RESET enable_profiling");
      }
      profiling = wanted;
    }
  }

  @Override
  public void abort() {
    Bindings.callOrNull(Bindings.INTERRUPT, pointer);
  }

  @Override
  public boolean isReusable() {
    return reusable;
  }

  @Override
  public Set<String> volatileNames() {
    return volatileNames;
  }

  @Override
  public Optional<Path> contentFile() {
    return Path.of(file + ".wal").toFile().length() > 0 ? Optional.empty() : Optional.of(file);
  }

  @Override
  public long idleBytes() {
    // Never so much that the pool could not keep a few, or a large database would always be cold.
    return INSTANCE_BYTES + Math.min(database.bytes(), limits.memoryBytes() / 8);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private QueryException failure(SQLException e) {
    String whole = String.valueOf(e.getMessage());
    // The first paragraph is the cause. The rest repeats the SQL, or gives advice on settings.
    String message =
        whole
            .split("\n\n", 2)[0]
            .replace(spill.toString(), "(temporary folder)")
            .replace(file.toString(), database.instance().name());
    if (whole.contains(SizeGuards.TOO_LARGE)) {
      return new QueryException(
          Outcome.TOO_LARGE,
          "a value would be larger than "
              + limits.valueBytes()
              + " bytes, or many too large together");
    }
    if (message.startsWith("Out of Memory Error")) {
      return new QueryException(
          Outcome.TOO_LARGE, "the query needs too much memory or temporary disk");
    }
    if (message.startsWith("Permission Error") || message.contains("attached in read-only mode")) {
      return new QueryException(Outcome.REJECTED, "a query may only read its own database");
    }
    if (message.startsWith("IO Error") && message.contains("Corrupt database file")) {
      throw new DatabaseException(database.instance() + ": " + message, e);
    }
    // After one of its own faults DuckDB refuses all further queries.
    reusable &= !message.startsWith("INTERNAL") && !message.startsWith("FATAL");
    return new QueryException(Outcome.ERROR, message);
  }

  private final class Cursor implements Rows {
    private final Chunks chunks;
    private final WorkMeter work;

    Cursor(Chunks chunks, WorkMeter work) {
      this.chunks = chunks;
      this.work = work;
    }

    @Override
    public int width() {
      return chunks.width();
    }

    @Override
    public List<String> columnNames() {
      return IntStream.range(0, width()).mapToObj(chunks::columnName).toList();
    }

    @Override
    public boolean step() throws QueryException {
      try {
        if (chunks.step()) {
          return true;
        }
        // DuckDB tells its work only afterwards, so the budget decides the verdict and saves no
        // time.
        if (work.isOn() && work.spend(rowsHandled())) {
          throw work.failure();
        }
        return false;
      } catch (SQLException e) {
        throw failure(e);
      }
    }

    private long rowsHandled() throws SQLException {
      long rows = 0;
      String profile = connection.getProfilingInformation(ProfilerPrintFormat.JSON);
      for (Matcher total = ROWS_IN_PROFILE.matcher(profile); total.find(); ) {
        rows += Long.parseLong(total.group(1));
      }
      return rows;
    }

    @Override
    public void read(CellSink sink) throws QueryException {
      chunks.read(sink);
    }

    @Override
    public void close() {
      try {
        chunks.close();
      } catch (SQLException e) {
        reusable = false;
      }
    }
  }
}
