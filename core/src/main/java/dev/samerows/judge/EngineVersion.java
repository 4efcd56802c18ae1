package dev.samerows.judge;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The engine that a judge really uses. Reports should name it, since versions differ in what they
 * accept and in the last digits of sums. Immutable and thread-safe.
 */
public final class EngineVersion {
  private final Engine engine;
  private final String version;
  private final EnginePath path;

  EngineVersion(Engine engine, String version, EnginePath path) {
    this.engine = engine;
    this.version = version;
    this.path = path;
  }

  /** Returns the engine. */
  public Engine engine() {
    return engine;
  }

  /**
   * Returns the engine's own version, such as {@code 3.40.1}; for a server with its product, such
   * as {@code MariaDB 10.11.6}.
   */
  public String version() {
    return version;
  }

  /** Returns {@code NATIVE} or {@code JDBC}. */
  public EnginePath path() {
    return path;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EngineVersion that
        && engine == that.engine
        && version.equals(that.version)
        && path == that.path;
  }

  @Override
  public int hashCode() {
    return Objects.hash(engine, version, path);
  }

  /** Returns text such as {@code SQLite 3.40.1 (native)}. */
  @Override
  public String toString() {
    String name =
        switch (engine) {
          case SQLITE -> "SQLite ";
          case DUCKDB -> "DuckDB ";
          default -> "";
        };
    return name + version + " (" + path.name().toLowerCase(Locale.ROOT) + ")";
  }
}
