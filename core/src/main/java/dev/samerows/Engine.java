package dev.samerows;

/** A database engine. Later releases may add more. */
public enum Engine {
  /** SQLite, which also runs {@code .sql} scripts. */
  SQLITE,
  /** DuckDB, which needs the optional dependency {@code org.duckdb:duckdb_jdbc}. */
  DUCKDB
}
