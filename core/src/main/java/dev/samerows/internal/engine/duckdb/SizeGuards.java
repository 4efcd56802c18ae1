package dev.samerows.internal.engine.duckdb;

import dev.samerows.Limits;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/**
 * Bounds the functions that make a huge value from small arguments. DuckDB has no limit on a
 * value's size, does not count these against its memory limit, and cannot be interrupted inside
 * one. So a macro of the same name checks the sizes of a whole vector of results before any is
 * made.
 */
final class SizeGuards {
  /** Stands in the message of a query that a guard failed. */
  static final String TOO_LARGE = "samerows: value too large";

  private static final int PART_OF_MEMORY_FOR_ONE_VECTOR = 8;
  private static final String PADDING = "(s, n, p) AS %1$s(s, " + fits("n", number("n")) + ", p)";
  private static final String SERIES =
      "(a) AS %1$s("
          + fits("a", "8 * " + number("a"))
          + "), (a, b) AS %1$s("
          + fits("a", "8 * (" + number("b") + " - " + number("a") + ")")
          + ", b), (a, b, c) AS %1$s("
          + fits(
              "a",
              "8 * (" + number("b") + " - " + number("a") + ") / nullif(" + number("c") + ", 0)")
          + ", b, c)";
  private static final String RESIZE =
      "(l, n) AS %1$s(l, "
          + fits("n", "8 * " + number("n"))
          + "), (l, n, v) AS %1$s(l, "
          + fits("n", "8 * " + number("n"))
          + ", v)";
  private static final Map<String, String> MACROS =
      Map.of(
          "repeat", "(s, n) AS %1$s(s, " + fits("n", number("n") + " * strlen(s::VARCHAR)") + ")",
          "lpad", PADDING,
          "rpad", PADDING,
          "range", SERIES,
          "generate_series", SERIES,
          "list_resize", RESIZE,
          "array_resize", RESIZE,
          "bitstring", "(s, n) AS %1$s(s, " + fits("n", number("n") + " / 8") + ")");

  private final Connection connection;
  private final Limits limits;
  private final Set<String> installed = new HashSet<>();

  SizeGuards(Connection connection, Limits limits) {
    this.connection = connection;
    this.limits = limits;
  }

  /** Installs the guards that a query with these words needs. Most queries need none. */
  void prepareFor(Set<String> words) throws SQLException {
    for (String name : MACROS.keySet()) {
      if (words.contains(name) && !installed.contains(name)) {
        if (installed.isEmpty()) {
          registerCheck();
        }
        installed.add(name);
        try (Statement ddl = connection.createStatement()) {
          ddl.execute(
              "CREATE TEMP MACRO \""
                  + name
                  + "\""
                  + String.valueOf(MACROS.get(name)).formatted("system.main.\"" + name + "\""));
        }
      }
    }
  }

  private void registerCheck() throws SQLException {
    long mostEach = limits.valueBytes();
    long mostTogether = Math.max(mostEach, limits.memoryBytes() / PART_OF_MEMORY_FOR_ONE_VECTOR);
    try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
      function
          .withName("samerows_fits")
          .withParameter(DuckDBColumnType.DOUBLE)
          .withReturnType(DuckDBColumnType.BOOLEAN)
          .withVectorizedFunction((sizes, fits) -> check(sizes, fits, mostEach, mostTogether))
          .register(connection);
    }
  }

  private static void check(
      DuckDBDataChunkReader input, DuckDBWritableVector fits, long mostEach, long mostTogether) {
    DuckDBReadableVector sizes = input.vector(0);
    double together = 0;
    for (long row = 0; row < input.rowCount(); row++) {
      double size = Math.max(0, sizes.getDouble(row, 0));
      together += size;
      if (size > mostEach || together > mostTogether) {
        throw new IllegalArgumentException(TOO_LARGE);
      }
      fits.setBoolean(row, true);
    }
  }

  /**
   * The check stands inside the argument, so that constant folding cannot run the call without it.
   */
  private static String fits(String argument, String bytes) {
    return "CASE WHEN samerows_fits(coalesce(" + bytes + ", 0)) THEN " + argument + " END";
  }

  private static String number(String argument) {
    return "TRY_CAST(" + argument + "::VARCHAR AS DOUBLE)";
  }
}
