package dev.samerows;

/**
 * How results are read. Both paths give equal hashes for equal values, but for SQLite they are two
 * versions of the engine: the system's library and the driver's own. Later releases may add more.
 */
public enum EnginePath {
  /** {@link #NATIVE} where it is available, otherwise {@link #JDBC}. */
  AUTO,
  /** Foreign calls that read values in the engine's own memory. Needs JDK 22 or later. */
  NATIVE,
  /** The JDBC drivers' raw calls. Works on every JDK from 17. */
  JDBC
}
