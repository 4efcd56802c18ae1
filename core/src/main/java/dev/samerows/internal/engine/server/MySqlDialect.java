package dev.samerows.internal.engine.server;

import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.internal.sql.TokenKind;
import dev.samerows.internal.sql.Tokens;
import dev.samerows.internal.sql.Volatility;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, through either one's driver. */
final class MySqlDialect extends Dialect {
  // They would make the server end strings elsewhere than the lexer does.
  private static final Set<String> QUOTING_MODES =
      Set.of(
          "ANSI_QUOTES",
          "NO_BACKSLASH_ESCAPES",
          "ANSI",
          "DB2",
          "MAXDB",
          "MSSQL",
          "ORACLE",
          "POSTGRESQL");
  private static final Set<String> FORBIDDEN_FUNCTIONS =
      Set.of(
          "load_file",
          "get_lock",
          "release_lock",
          "release_all_locks",
          "last_insert_id",
          "found_rows",
          "row_count",
          "sys_exec",
          "sys_eval");
  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "performance_schema", "mysql", "sys");
  private static final Set<String> SCHEMA_TABLES =
      Set.of(
          "tables",
          "columns",
          "views",
          "statistics",
          "key_column_usage",
          "table_constraints",
          "referential_constraints");
  private static final String SYSTEM_TABLES =
      "SELECT concat(lower(table_schema), '.', lower(table_name)), '' FROM information_schema.tables"
          + " WHERE lower(table_schema) IN ('information_schema', 'performance_schema', 'mysql', 'sys')"
          + " UNION SELECT concat('sys.', lower(routine_name)), '' FROM information_schema.routines"
          + " WHERE routine_schema = 'sys'";
  // Without the right to see a view's text, it comes empty.
  private static final String DEFINITIONS =
      "SELECT table_name, coalesce(nullif(view_definition, ''), 'rand()') FROM information_schema.views"
          + " WHERE table_schema = database() UNION ALL SELECT routine_name, 'rand()'"
          + " FROM information_schema.routines WHERE routine_schema = database()";
  private static final Set<String> TEMPORAL = Set.of("DATE", "TIME", "DATETIME", "TIMESTAMP");
  // A full server, shutdowns, and a kill that was not ours.
  private static final Set<Integer> SERVER_AWAY = Set.of(1040, 1053, 1203, 1317, 1927, 4031);
  private static final Set<Integer> TIMED_OUT = Set.of(1969, 3024);
  private static final Set<Integer> TOO_LARGE = Set.of(1037, 1038, 1041, 1114, 1153, 1301, 1436);

  @Override
  void configure(Connection connection, Limits limits) throws SQLException {
    super.configure(connection, limits);
    String modes =
        pairs(connection, "SELECT 'modes', @@session.sql_mode").values().stream()
            .flatMap(list -> Arrays.stream(list.strip().split(",", -1)))
            .filter(mode -> mode.matches("\\w+") && !QUOTING_MODES.contains(mode))
            .collect(Collectors.joining(","));
    int millis = backstopMillis(limits);
    String limit =
        connection.getMetaData().getDatabaseProductVersion().contains("MariaDB")
            ? "max_statement_time = " + (millis / 1000 + 1)
            : "max_execution_time = " + millis;
    execute(connection, "SET SESSION sql_mode = '" + modes + "', time_zone = '+00:00', " + limit);
    end(connection);
    execute(connection, "SET SESSION TRANSACTION READ ONLY");
  }

  @Override
  Catalog catalog(Connection connection) throws SQLException {
    return new Catalog(
        Set.copyOf(pairs(connection, SYSTEM_TABLES).keySet()),
        Volatility.volatileNames(pairs(connection, DEFINITIONS), Engine.MYSQL));
  }

  @Override
  @Nullable String forbiddenAt(Tokens tokens, int token, Catalog catalog) {
    if (tokens.isSymbol(token, '@') && tokens.isSymbol(token + 1, '@')) {
      return "a system variable";
    }
    if (!tokens.is(token, TokenKind.WORD) && !tokens.is(token, TokenKind.QUOTED_NAME)) {
      return null;
    }
    String name = tokens.name(token);
    if (FORBIDDEN_FUNCTIONS.contains(name) && tokens.isSymbol(token + 1, '(')) {
      return name + "()";
    }
    if (SYSTEM_SCHEMAS.contains(name)
        && tokens.isSymbol(token + 1, '.')
        && token + 2 < tokens.size()) {
      String table = tokens.name(token + 2);
      boolean harmless = name.equals("information_schema") && SCHEMA_TABLES.contains(table);
      // An alias may be called sys, so the short names count only with one of their own tables.
      boolean system = name.endsWith("_schema") || catalog.forbidden().contains(name + "." + table);
      return system && !harmless ? name + "." + table : null;
    }
    return null;
  }

  /** A user variable outlives a rollback. */
  @Override
  boolean leavesState(Tokens tokens) {
    return IntStream.range(0, tokens.size()).anyMatch(token -> tokens.isSymbol(token, '@'));
  }

  @Override
  Statement begin(Connection connection, Limits limits) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    // Both read from the socket as rows are asked for, so a small size costs no round trips.
    statement.setFetchSize(isMariaDbDriver(connection) ? 1 : Integer.MIN_VALUE);
    return statement;
  }

  /** MariaDB's {@code Statement.cancel} does nothing between two rows of a stream. */
  @Override
  void cancel(Connection connection, Statement statement) throws SQLException {
    try {
      connection.getClass().getMethod("cancelCurrentQuery").invoke(connection);
    } catch (ReflectiveOperationException e) {
      statement.cancel();
    }
  }

  @Override
  boolean drainsOnClose() {
    return true;
  }

  @Override
  @Nullable Object cell(ResultSet rows, int column, String type) throws SQLException {
    if (TEMPORAL.contains(type)) {
      String text = rows.getString(column);
      return text == null || !text.contains(".") ? text : text.replaceFirst("\\.?0*$", "");
    }
    if (type.startsWith("FLOAT")) {
      return Cells.printedReal(rows, column);
    }
    // The drivers make a date of a YEAR, and a boolean of a TINYINT(1) that may hold 2.
    if (type.equals("YEAR")
        || type.startsWith("TINYINT")
        || type.equals("BOOLEAN")
        || type.equals("BIT")) {
      long number = rows.getLong(column);
      return rows.wasNull() ? null : number;
    }
    return super.cell(rows, column, type);
  }

  @Override
  boolean isLost(SQLException failure) {
    return SERVER_AWAY.contains(failure.getErrorCode())
        || (super.isLost(failure) && outcome(failure) == Outcome.ERROR);
  }

  @Override
  Outcome outcome(SQLException failure) {
    if (TOO_LARGE.contains(failure.getErrorCode())
        || failure.getClass().getSimpleName().equals("PacketTooBigException")) {
      return Outcome.TOO_LARGE;
    }
    return TIMED_OUT.contains(failure.getErrorCode()) ? Outcome.TIMEOUT : super.outcome(failure);
  }

  private static boolean isMariaDbDriver(Connection connection) {
    return connection.getClass().getName().startsWith("org.mariadb.");
  }
}
