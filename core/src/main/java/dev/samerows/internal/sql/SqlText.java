package dev.samerows.internal.sql;

import dev.samerows.Engine;
import dev.samerows.Limits;
import dev.samerows.QueryException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A SQL text that is lexed at most once for each engine that it meets. Thread-safe. */
public final class SqlText {
  private final String sql;
  private final Limits limits;
  private final @Nullable Statement[] statements = new Statement[Engine.values().length];

  /** Wraps a text without reading it yet. */
  public SqlText(String sql, Limits limits) {
    this.sql = sql;
    this.limits = limits;
  }

  /** Returns the text as it was given. */
  public String sql() {
    return sql;
  }

  /** Returns the one statement of the text as an engine reads it. */
  public synchronized Statement statement(Engine engine) throws QueryException {
    Statement statement = statements[engine.ordinal()];
    if (statement == null) {
      statement = Statement.of(sql, engine, limits);
      statements[engine.ordinal()] = statement;
    }
    return statement;
  }

  /** Returns whether two runs may differ. A text that is refused is refused every time. */
  public boolean isVolatile(Engine engine, Set<String> volatileNames) {
    try {
      return Volatility.isVolatile(statement(engine), volatileNames);
    } catch (QueryException refused) {
      return false;
    }
  }
}
