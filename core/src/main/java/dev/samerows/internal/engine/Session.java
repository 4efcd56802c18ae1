package dev.samerows.internal.engine;

import dev.samerows.QueryException;
import dev.samerows.internal.sql.Statement;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** A read-only connection that runs one query at a time, for one thread at a time. */
public interface Session extends AutoCloseable {
  /** Applies the engine's own guards and starts a query. */
  Rows start(Statement statement, WorkMeter work) throws QueryException;

  /**
   * Makes the running query fail as soon as the engine allows. Any thread may call this, many
   * times, but not during or after {@link #close}. The session is then of no further use.
   */
  void abort();

  /** Returns whether the queries so far have left nothing that a later one could see. */
  boolean isReusable();

  /** Returns the lower-case names of views and macros that read the clock or randomness. */
  Set<String> volatileNames();

  /** Returns the file that holds the whole of the database's content, if a single one does. */
  Optional<Path> contentFile();

  /** Returns about how much native memory the session may keep between queries. */
  long idleBytes();

  @Override
  void close();
}
