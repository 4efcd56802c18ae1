package dev.samerows.judge;

import dev.samerows.Engine;
import dev.samerows.EnginePath;
import java.util.Locale;

/**
 * The engine that a judge really uses. Reports should name it, since versions differ in what they
 * accept and in the last digits of sums. Immutable and thread-safe.
 *
 * @param version the engine's own version, such as {@code 3.40.1}; for a server with its product,
 *     such as {@code MariaDB 10.11.6}
 * @param path {@code NATIVE} or {@code JDBC}
 */
public record EngineVersion(Engine engine, String version, EnginePath path) {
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
