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
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. Every setting is local to a transaction, so none outlives a query. */
final class PostgresDialect extends Dialect {
  // Besides the pg_ names: what changes settings, reads files or runs SQL given as text.
  private static final String SYSTEM_NAMES =
      """
      SELECT proname, '' FROM pg_catalog.pg_proc
      WHERE proname ~ '^(lo_|dblink|crosstab|connectby|query_to_xml|cursor_to_xml|brin_|gin_clean)'
        AND prolang IN (SELECT oid FROM pg_catalog.pg_language WHERE lanname IN ('c', 'internal'))
        OR proname ~ '^(pg_|set_config$|current_setting$|setseed$|ts_stat$|ts_rewrite$|lo(read|write)$)'
        OR proname ~ '^(table|schema|database)_to_xml'
      UNION SELECT relname, '' FROM pg_catalog.pg_class c
      WHERE relname ~ '^pg_' AND (relkind = 'v' OR relnamespace = 'pg_catalog'::regnamespace)
      """;
  private static final Set<String> HARMLESS =
      Set.of(
          "pg_typeof",
          "pg_sleep",
          "pg_size_pretty",
          "pg_column_size",
          "pg_get_expr",
          "pg_get_constraintdef",
          "pg_tables",
          "pg_views",
          "pg_indexes",
          "pg_class",
          "pg_attribute",
          "pg_attrdef",
          "pg_constraint",
          "pg_description",
          "pg_enum",
          "pg_index",
          "pg_namespace",
          "pg_type");
  private static final String DEFINITIONS =
      """
      SELECT viewname, definition FROM pg_catalog.pg_views
      WHERE schemaname NOT IN ('pg_catalog', 'information_schema')
      UNION ALL SELECT proname, 'random()' FROM pg_catalog.pg_proc
      WHERE provolatile <> 'i' AND pronamespace <> 'pg_catalog'::regnamespace
      """;
  private static final Set<String> READ_AS_TEXT =
      Set.of("date", "time", "timetz", "timestamp", "timestamptz", "money", "xml", "bit", "varbit");
  // Shutdowns, a full server, a cancel that was not ours, and a conflict on a standby.
  private static final Set<String> SERVER_AWAY =
      Set.of("57014", "40001", "57P01", "57P02", "57P03", "57P05", "53300");

  @Override
  Catalog catalog(Connection connection) throws SQLException {
    Set<String> forbidden = new HashSet<>(pairs(connection, SYSTEM_NAMES).keySet());
    forbidden.removeAll(HARMLESS);
    return new Catalog(
        Set.copyOf(forbidden),
        Volatility.volatileNames(pairs(connection, DEFINITIONS), Engine.POSTGRESQL));
  }

  /** Any mention counts, since {@code x.f} also calls {@code f(x)}. */
  @Override
  @Nullable String forbiddenAt(Tokens tokens, int token, Catalog catalog) {
    boolean isName = tokens.is(token, TokenKind.WORD) || tokens.is(token, TokenKind.QUOTED_NAME);
    return isName && catalog.forbidden().contains(tokens.name(token)) ? tokens.name(token) : null;
  }

  @Override
  Statement begin(Connection connection, Limits limits) throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    // With parallel workers or shared scans, row order and sums of reals vary from run to run.
    // The JIT compiler heeds neither a cancel nor the time limit.
    statement.execute(
        "SET TRANSACTION READ ONLY; SET LOCAL standard_conforming_strings = on;"
            + " SET LOCAL TimeZone = 'UTC'; SET LOCAL max_parallel_workers_per_gather = 0;"
            + " SET LOCAL synchronize_seqscans = off; SET LOCAL jit = off;"
            + " SET LOCAL statement_timeout = "
            + backstopMillis(limits));
    statement.setFetchSize(FETCH_ROWS);
    return statement;
  }

  /** {@code Statement.cancel} does nothing while a later batch of rows is fetched. */
  @Override
  void cancel(Connection connection, Statement statement) throws SQLException {
    try {
      connection.getClass().getMethod("cancelQuery").invoke(connection);
    } catch (ReflectiveOperationException e) {
      statement.cancel();
    }
  }

  @Override
  @Nullable Object cell(ResultSet rows, int column, String type) throws SQLException {
    if (READ_AS_TEXT.contains(type)) {
      return rows.getString(column);
    }
    return type.equals("float4") ? Cells.printedReal(rows, column) : super.cell(rows, column, type);
  }

  @Override
  boolean isLost(SQLException failure) {
    return (super.isLost(failure) && !overflowsBuffer(failure))
        || SERVER_AWAY.contains(state(failure));
  }

  @Override
  Outcome outcome(SQLException failure) {
    String state = state(failure);
    if (overflowsBuffer(failure) || state.startsWith("53") || state.startsWith("54")) {
      return Outcome.TOO_LARGE;
    }
    return super.outcome(failure);
  }

  private static boolean overflowsBuffer(SQLException failure) {
    return state(failure).startsWith("08")
        && String.valueOf(failure.getMessage()).contains("maxResultBuffer");
  }
}
