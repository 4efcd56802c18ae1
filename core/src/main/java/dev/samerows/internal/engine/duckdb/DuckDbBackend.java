package dev.samerows.internal.engine.duckdb;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.samerows.DatabaseException;
import dev.samerows.Limits;
import dev.samerows.internal.engine.Backend;
import dev.samerows.internal.engine.Scratch;
import dev.samerows.internal.engine.Session;
import dev.samerows.internal.engine.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.Set;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** Opens DuckDB databases on one of the two paths. Only this package needs DuckDB's driver. */
public final class DuckDbBackend implements Backend {
  private static final int REMEMBERED_DATABASES = 16_384;

  /** Reads a database's catalog. */
  @FunctionalInterface
  interface CatalogQuery {
    Set<String> run() throws SQLException;
  }

  private final boolean isNative;
  private final Limits limits;
  private final Scratch scratch;
  private final String version;
  private final DuckDbGuard guard;
  // Listing macros takes longer than opening the database.
  private final Cache<Snapshot, Set<String>> volatileNames =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(REMEMBERED_DATABASES).build();

  /** Loads the engine. */
  public DuckDbBackend(boolean isNative, Limits limits, Scratch scratch) {
    this.isNative = isNative;
    this.limits = limits;
    this.scratch = scratch;
    try (DuckDBConnection memory = connect(":memory:", false, settings())) {
      this.version = memory.getMetaData().getDatabaseProductVersion().replaceFirst("^v", "");
      this.guard = new DuckDbGuard(memory);
      Bindings.pointer(Bindings.CONNECTION_POINTER, memory);
      if (isNative) {
        NativeVector.link();
      }
    } catch (SQLException | LinkageError e) {
      throw new DatabaseException(
          "DuckDB cannot start; samerows needs org.duckdb:duckdb_jdbc:2.0.0.1 in its own class loader: "
              + e,
          e);
    }
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public boolean isNative() {
    return isNative;
  }

  @Override
  public Session open(Snapshot database) {
    Path spill = scratch.newSpillFolder();
    Properties settings = settings();
    // Half, so that DuckDB spills to disk well before the watchdog would stop it.
    settings.setProperty("memory_limit", limits.memoryBytes() / 2 + "B");
    settings.setProperty("temp_directory", spill.toString());
    try {
      Path file = database.instance().file().toRealPath();
      DuckDBConnection connection = connectReadOnly(file, settings);
      try {
        lockDown(connection);
        return new DuckDbSession(connection, this, database, file, spill);
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException | IOException e) {
      throw new DatabaseException(database.instance() + ": " + e.getMessage(), e);
    }
  }

  Limits limits() {
    return limits;
  }

  DuckDbGuard guard() {
    return guard;
  }

  Set<String> volatileNames(Snapshot database, CatalogQuery find) throws SQLException {
    Set<String> names = volatileNames.getIfPresent(database);
    if (names == null) {
      names = find.run();
      volatileNames.put(database, names);
    }
    return names;
  }

  private void lockDown(DuckDBConnection connection) throws SQLException {
    try (Statement settings = connection.createStatement()) {
      // The default of 10 MiB leaves the processor's cache, and runs far past a first wrong row.
      settings.execute("SET streaming_buffer_size = '128KiB'");
      settings.execute(
          "SET max_temp_directory_size = '"
              + limits.tempBytes()
              + "B'; SET TimeZone = 'UTC'; SET Calendar = 'gregorian';"
              + " SET enable_external_access = false; SET allowed_configs = ['enable_profiling'];"
              + " SET lock_configuration = true");
    }
  }

  private static Properties settings() {
    Properties settings = new Properties();
    settings.setProperty(DuckDBDriver.JDBC_INSTANCE_CACHE, "false");
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    // With more threads, row order and sums of reals vary from run to run.
    settings.setProperty("threads", "1");
    settings.setProperty("async_threads", "0");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("autoinstall_known_extensions", "false");
    return settings;
  }

  /** The driver takes a semicolon in a path for the start of options, so it gets a link instead. */
  private DuckDBConnection connectReadOnly(Path file, Properties settings)
      throws SQLException, IOException {
    if (file.toString().indexOf(';') < 0) {
      return connect(file.toString(), true, settings);
    }
    Path link = Files.createSymbolicLink(scratch.newDatabase(), file);
    Path log = Files.createSymbolicLink(Path.of(link + ".wal"), Path.of(file + ".wal"));
    try {
      return connect(link.toString(), true, settings);
    } finally {
      Files.delete(log);
      Files.delete(link);
    }
  }

  private static DuckDBConnection connect(String file, boolean readOnly, Properties settings)
      throws SQLException {
    return DuckDBConnection.newConnection("jdbc:duckdb:" + file, readOnly, null, settings);
  }
}
