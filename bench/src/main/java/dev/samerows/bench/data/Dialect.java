package dev.samerows.bench.data;

import dev.samerows.Engine;
import java.nio.file.Path;

/** The few things that the engines spell differently. Thread-safe. */
public final class Dialect {
  private Dialect() {}

  /** Returns the JDBC address of a file. */
  public static String url(Engine engine, Path file) {
    return (engine == Engine.SQLITE ? "jdbc:sqlite:" : "jdbc:duckdb:") + file;
  }

  /** Returns what follows {@code FROM} for a column {@code n} from 0 to {@code count - 1}. */
  public static String numbers(Engine engine, long count) {
    return engine == Engine.SQLITE
        ? "(WITH RECURSIVE s(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM s WHERE n + 1 < "
            + count
            + ") SELECT n FROM s)"
        : "range(" + count + ") s(n)";
  }
}
