package dev.samerows;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One database: a SQLite or DuckDB file, or a {@code .sql} script for SQLite. It only names the
 * database and holds nothing open. Immutable and thread-safe.
 */
public final class Instance {
  private static final String SQLITE_MAGIC = "SQLite format 3\0";
  private static final String DUCKDB_MAGIC = "DUCK";
  private static final int DUCKDB_MAGIC_OFFSET = 8;

  private final Path file;
  private final String name;
  private final Engine engine;
  private final boolean script;

  private Instance(Path file, Engine engine, boolean script) {
    this.file = file.toAbsolutePath();
    this.name = String.valueOf(file.getFileName());
    this.engine = engine;
    this.script = script;
  }

  /**
   * Names the database in a file. The file's first bytes decide the engine.
   *
   * @throws DatabaseException if the file is missing, unreadable or no database
   */
  public static Instance of(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new DatabaseException(
          file + (Files.exists(file) ? ": not a regular file" : ": no such file"));
    }
    String header = header(file);
    if (header.equals(SQLITE_MAGIC)) {
      return new Instance(file, Engine.SQLITE, false);
    }
    if (header.startsWith(DUCKDB_MAGIC, DUCKDB_MAGIC_OFFSET)) {
      return new Instance(file, Engine.DUCKDB, false);
    }
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    if (name.endsWith(".sql")) {
      return new Instance(file, Engine.SQLITE, true);
    }
    if (header.isEmpty() && !name.endsWith(".duckdb")) {
      // This is how SQLite itself leaves a database that has no tables.
      return new Instance(file, Engine.SQLITE, false);
    }
    throw new DatabaseException(
        file
            + ": not a database: "
            + (header.startsWith("version https://")
                ? "it is a Git LFS pointer; run git lfs pull"
                : "it starts with neither SQLite's header nor DuckDB's"));
  }

  private static String header(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(SQLITE_MAGIC.length()), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new DatabaseException(file + ": cannot be read: " + e, e);
    }
  }

  /** Returns the name that verdicts use: the file's name, without its folder. */
  public String name() {
    return name;
  }

  /** Returns the absolute path of the file. */
  public Path file() {
    return file;
  }

  /** Returns the engine that runs queries on this database. */
  public Engine engine() {
    return engine;
  }

  /** Returns whether the file is a SQL script that builds the database. */
  public boolean isScript() {
    return script;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Instance that && file.equals(that.file) && engine == that.engine;
  }

  @Override
  public int hashCode() {
    return file.hashCode();
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
