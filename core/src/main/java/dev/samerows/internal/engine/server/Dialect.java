package dev.samerows.internal.engine.server;

import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.internal.sql.Tokens;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What plain JDBC can do on any server. A subclass knows one server better. Stateless. */
class Dialect {
  static final int FETCH_ROWS = 256;

  // The watchdog stops a query. The server's own limit is for a client that has died.
  private static final Duration BACKSTOP = Duration.ofSeconds(2);
  private static final Duration SILENCE = Duration.ofSeconds(30);

  @FunctionalInterface
  private interface Call {
    void run() throws SQLException;
  }

  /** Prepares a new connection. */
  void configure(Connection connection, Limits limits) throws SQLException {
    long silence = limits.timeout().plus(SILENCE).toMillis();
    ifSupported(
        () ->
            connection.setNetworkTimeout(
                Runnable::run, (int) Math.min(Integer.MAX_VALUE, silence)));
    ifSupported(() -> connection.setReadOnly(true));
    if (connection.getMetaData().supportsTransactions()) {
      ifSupported(() -> connection.setAutoCommit(false));
    }
  }

  Catalog catalog(Connection connection) throws SQLException {
    return new Catalog(Set.of(), Set.of());
  }

  /** Returns the name that must not be used at a token, or null. */
  @Nullable String forbiddenAt(Tokens tokens, int token, Catalog catalog) {
    return null;
  }

  /** Returns whether a query may leave something that {@link #end} does not undo. */
  boolean leavesState(Tokens tokens) {
    return false;
  }

  /** Starts a read-only transaction, and returns a statement that streams its result. */
  Statement begin(Connection connection, Limits limits) throws SQLException {
    Statement statement = connection.createStatement();
    ifSupported(() -> statement.setFetchSize(FETCH_ROWS));
    ifSupported(() -> statement.setEscapeProcessing(false));
    ifSupported(() -> statement.setQueryTimeout(backstopMillis(limits) / 1000 + 1));
    return statement;
  }

  /** Rolls the transaction back. */
  void end(Connection connection) throws SQLException {
    if (!connection.getAutoCommit()) {
      connection.rollback();
    }
  }

  /** Stops the running query on the server. Another thread is inside the driver meanwhile. */
  void cancel(Connection connection, Statement statement) throws SQLException {
    statement.cancel();
  }

  /** Returns whether closing a result reads all its remaining rows first. */
  boolean drainsOnClose() {
    return false;
  }

  /** Returns a cell as an object that does not depend on the cursor or on the JVM's time zone. */
  @Nullable Object cell(ResultSet rows, int column, String type) throws SQLException {
    return Cells.standard(rows, column);
  }

  /** Returns whether a failure is the connection's or the server's, and not the query's. */
  boolean isLost(SQLException failure) {
    return failure instanceof SQLRecoverableException
        || failure instanceof SQLNonTransientConnectionException
        || state(failure).startsWith("08");
  }

  /** Returns what a failure means for a query. */
  Outcome outcome(SQLException failure) {
    if (failure instanceof SQLTimeoutException) {
      return Outcome.TIMEOUT;
    }
    return state(failure).equals("25006") ? Outcome.REJECTED : Outcome.ERROR;
  }

  static int backstopMillis(Limits limits) {
    return (int) Math.min(Integer.MAX_VALUE, limits.timeout().plus(BACKSTOP).toMillis());
  }

  static String state(SQLException failure) {
    return failure.getSQLState() == null ? "" : failure.getSQLState();
  }

  static QueryException refusal(String name) {
    return new QueryException(Outcome.REJECTED, name + " is not available in the sandbox");
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Reads a result of two columns, and joins the second's values where the first repeats. */
  static Map<String, String> pairs(Connection connection, String sql) throws SQLException {
    Map<String, String> pairs = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        pairs.merge(rows.getString(1), " " + rows.getString(2), String::concat);
      }
    }
    return pairs;
  }

  private static void ifSupported(Call call) throws SQLException {
    try {
      call.run();
    } catch (SQLFeatureNotSupportedException | UnsupportedOperationException e) {
      // The read-only role that the docs ask for stands in.
    }
  }
}
