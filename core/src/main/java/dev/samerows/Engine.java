package dev.samerows;

/** A database engine. Later releases may add more. */
public enum Engine {
  /** SQLite, which also runs {@code .sql} scripts. */
  SQLITE,
  /** DuckDB, which needs the optional dependency {@code org.duckdb:duckdb_jdbc}. */
  DUCKDB,
  /** A PostgreSQL server. */
  POSTGRESQL,
  /** A MySQL or MariaDB server. */
  MYSQL,
  /** Any other server with a JDBC driver, such as a warehouse. */
  OTHER;

  /** Returns whether the engine runs elsewhere, and is reached through the user's JDBC driver. */
  public boolean isServer() {
    return this != SQLITE && this != DUCKDB;
  }
}
