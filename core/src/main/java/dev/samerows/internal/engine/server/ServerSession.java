package dev.samerows.internal.engine.server;

import dev.samerows.Limits;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.internal.engine.ConnectionLostException;
import dev.samerows.internal.engine.Rows;
import dev.samerows.internal.engine.Session;
import dev.samerows.internal.engine.WorkMeter;
import dev.samerows.internal.source.JdbcSource;
import dev.samerows.internal.sql.Statement;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One connection to a server. Each query has a transaction of its own, which is rolled back. */
final class ServerSession implements Session {
  // The pool bounds idle sessions by their bytes, and a server admits few connections.
  private static final int MOST_IDLE = 32;
  private static final int CANCELS = 5;
  private static final int CANCEL_PAUSE_MILLIS = 50;
  private static final int PATIENCE_SECONDS = 2;

  private final Connection connection;
  private final Dialect dialect;
  private final Catalog catalog;
  private final Limits limits;
  private final CountDownLatch queryLeft = new CountDownLatch(1);
  private volatile java.sql.@Nullable Statement running;
  private volatile @Nullable Thread canceller;
  private boolean reusable = true;

  ServerSession(Connection connection, Dialect dialect, Catalog catalog, Limits limits) {
    this.connection = connection;
    this.dialect = dialect;
    this.catalog = catalog;
    this.limits = limits;
  }

  @Override
  public Rows start(Statement statement, WorkMeter work) throws QueryException {
    for (int token = statement.first(); token < statement.end(); token++) {
      String forbidden = dialect.forbiddenAt(statement.tokens(), token, catalog);
      if (forbidden != null) {
        throw Dialect.refusal(forbidden);
      }
    }
    reusable &= !dialect.leavesState(statement.tokens());
    try {
      java.sql.Statement query = dialect.begin(connection, limits);
      running = query;
      return new ServerRows(query.executeQuery(statement.text()), this, dialect, limits);
    } catch (SQLException e) {
      QueryException failure = failure(e);
      finish(true);
      throw failure;
    }
  }

  /** Ends the query and its transaction, or else gives up the connection. */
  void finish(boolean serverIsDone) {
    java.sql.Statement query = running;
    if (query == null || canceller != null) {
      return;
    }
    try {
      if (!serverIsDone && dialect.drainsOnClose()) {
        reusable = false;
        dialect.cancel(connection, query);
      } else {
        query.close();
        dialect.end(connection);
        running = null;
      }
    } catch (SQLException e) {
      reusable = false;
    }
  }

  /** Returns a query's failure, or throws if it was the connection that failed. */
  QueryException failure(SQLException e) {
    // The first line is the cause. The rest are positions and hints.
    String message =
        JdbcSource.withoutLogin(e.getMessage())
            .replaceFirst("(?s)\\R.*", "")
            .replaceFirst("^(ERROR: |\\(conn=\\d+\\) )", "");
    Outcome outcome = dialect.outcome(e);
    if (canceller == null && (dialect.isLost(e) || (outcome == Outcome.ERROR && isClosed()))) {
      reusable = false;
      throw new ConnectionLostException(message);
    }
    return new QueryException(outcome, message);
  }

  private boolean isClosed() {
    try {
      return connection.isClosed();
    } catch (SQLException e) {
      return true;
    }
  }

  /** A cancel goes over the network, for which the watchdog must not wait. */
  @Override
  public synchronized void abort() {
    if (canceller == null) {
      Thread thread = new Thread(this::cancelAndClose, "samerows-cancel");
      thread.setDaemon(true);
      canceller = thread;
      thread.start();
    }
  }

  private void cancelAndClose() {
    try {
      // A cancel that overtakes its query is lost, so it is repeated.
      boolean left = false;
      for (int i = 0; i < CANCELS && !left; i++) {
        java.sql.Statement query = running;
        if (query != null) {
          dialect.cancel(connection, query);
        }
        left = queryLeft.await(CANCEL_PAUSE_MILLIS << i, TimeUnit.MILLISECONDS);
      }
    } catch (SQLException | RuntimeException | InterruptedException e) {
      // The server's own limit still ends the query.
    } finally {
      drop();
    }
  }

  @Override
  public boolean isReusable() {
    return reusable && canceller == null;
  }

  @Override
  public Set<String> volatileNames() {
    return catalog.volatileNames();
  }

  @Override
  public Optional<Path> contentFile() {
    return Optional.empty();
  }

  @Override
  public long idleBytes() {
    return limits.memoryBytes() / 2 / MOST_IDLE;
  }

  @Override
  public void close() {
    queryLeft.countDown();
    Thread thread = canceller;
    if (thread == null) {
      drop();
      return;
    }
    try {
      TimeUnit.SECONDS.timedJoin(thread, PATIENCE_SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** An orderly close would wait for a query that still runs. */
  private void drop() {
    if (running != null) {
      try {
        connection.abort(Runnable::run);
      } catch (SQLException | RuntimeException e) {
        // Closing is all that is left.
      }
    }
    closeQuietly(connection);
  }

  static void closeQuietly(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      // It is of no use either way.
    }
  }
}
