package dev.samerows.internal.engine.duckdb;

import java.util.Arrays;
import java.util.Optional;

/** The types whose vectors can be read, by their numbers in DuckDB's C interface. */
enum DuckType {
  BOOLEAN(1, 1),
  TINYINT(2, 1),
  SMALLINT(3, 2),
  INTEGER(4, 4),
  BIGINT(5, 8),
  UTINYINT(6, 1),
  USMALLINT(7, 2),
  UINTEGER(8, 4),
  UBIGINT(9, 8),
  FLOAT(10, 4),
  DOUBLE(11, 8),
  TIMESTAMP(12, 8),
  DATE(13, 4),
  TIME(14, 8),
  INTERVAL(15, 16),
  HUGEINT(16, 16),
  VARCHAR(17, 16),
  BLOB(18, 16),
  DECIMAL(19, 0),
  TIMESTAMP_S(20, 8),
  TIMESTAMP_MS(21, 8),
  TIMESTAMP_NS(22, 8),
  ENUM(23, 0),
  LIST(24, 16),
  STRUCT(25, 0),
  MAP(26, 16),
  UUID(27, 16),
  UNION(28, 0),
  BIT(29, 16),
  TIME_TZ(30, 8),
  TIMESTAMP_TZ(31, 8),
  UHUGEINT(32, 16),
  ARRAY(33, 0),
  BIGNUM(35, 16),
  NULL(36, 0),
  TIME_NS(39, 8),
  GEOMETRY(40, 16),
  TIMESTAMP_TZ_NS(42, 8);

  /** The size of one value, or 0 where it has no data of its own or another type stores it. */
  final int bytes;

  private final int id;

  DuckType(int id, int bytes) {
    this.id = id;
    this.bytes = bytes;
  }

  static Optional<DuckType> of(long id) {
    return Arrays.stream(values()).filter(type -> type.id == id).findFirst();
  }
}
