package dev.samerows.internal.engine.duckdb;

import dev.samerows.Limits;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
 *
 * <p>The check wraps an argument, so that constant folding cannot run the call without it. It is an
 * argument that never needs a string literal's implicit cast, which wrapping would lose.
 */
final class SizeGuards {
  /** Stands in the message of a query that a guard failed. */
  static final String TOO_LARGE = "samerows: value too large";

  private static final int PART_OF_MEMORY_FOR_ONE_VECTOR = 8;
  private static final String COUNT = number("n");
  private static final String SPAN = "8 * (" + number("b") + " - " + number("a") + ")";
  private static final String TIME_STEPS =
      "8 * (epoch(TRY_CAST(b::VARCHAR AS TIMESTAMP)) - epoch(TRY_CAST(a::VARCHAR AS TIMESTAMP)))"
          + " / nullif(epoch(TRY_CAST(c::VARCHAR AS INTERVAL)), 0)";
  private static final String STEPS =
      "coalesce(" + SPAN + " / nullif(" + number("c") + ", 0), " + TIME_STEPS + ")";

  private static final String PAD = "(s, n, p) AS %1$s(" + fits("s", COUNT) + ", n, p)";
  private static final String SERIES =
      String.join(
          ", ",
          "(n) AS %1$s(" + fits("n", "8 * " + COUNT) + ")",
          "(a, b) AS %1$s(" + fits("a", SPAN) + ", b)",
          "(a, b, c INTERVAL) AS %1$s(a, b, " + fits("c", TIME_STEPS) + ")",
          "(a, b, c) AS %1$s(" + fits("a", STEPS) + ", b, c)");
  private static final String RESIZE =
      String.join(
          ", ",
          "(l, n) AS %1$s(" + fits("l", "8 * " + COUNT) + ", n)",
          "(l, n, v) AS %1$s(" + fits("l", "8 * " + COUNT) + ", n, v)");
  private static final String MACROS =
      Stream.of(
              macros(
                  "(s, n) AS %1$s(" + fits("s", COUNT + " * strlen(s::VARCHAR)") + ", n)",
                  "repeat"),
              macros("(s, n) AS %1$s(" + fits("s", COUNT + " / 8") + ", n)", "bitstring"),
              macros(PAD, "lpad", "rpad"),
              macros(SERIES, "range", "generate_series"),
              macros(RESIZE, "list_resize", "array_resize"))
          .flatMap(List::stream)
          .collect(Collectors.joining(";"));

  private SizeGuards() {}

  /** Installs every guard, before any query, since views and built-in macros bind to them too. */
  static void install(Connection connection, Limits limits) throws SQLException {
    long mostEach = limits.valueBytes();
    long mostTogether = Math.max(mostEach, limits.memoryBytes() / PART_OF_MEMORY_FOR_ONE_VECTOR);
    try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction();
        Statement definitions = connection.createStatement()) {
      Bindings.forget(
          function
              .withName("samerows_fits")
              .withParameter(DuckDBColumnType.DOUBLE)
              .withReturnType(DuckDBColumnType.BOOLEAN)
              .withVectorizedFunction((sizes, fits) -> check(sizes, fits, mostEach, mostTogether))
              .register(connection));
      definitions.execute(MACROS);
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

  private static List<String> macros(String overloads, String... names) {
    return Stream.of(names)
        .map(name -> '"' + name + '"')
        .map(name -> "CREATE TEMP MACRO " + name + overloads.formatted("system.main." + name))
        .toList();
  }

  private static String fits(String argument, String bytes) {
    return "CASE WHEN samerows_fits(coalesce(" + bytes + ", 0)) THEN " + argument + " END";
  }

  private static String number(String argument) {
    return "TRY_CAST(" + argument + "::VARCHAR AS DOUBLE)";
  }
}
