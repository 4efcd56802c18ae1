package dev.samerows.internal.sql;

/** What a token is. White space and comments are not tokens. */
public enum TokenKind {
  /** A keyword or a bare name. */
  WORD,
  /** A name in double quotes or backticks, or for SQLite in square brackets. */
  QUOTED_NAME,
  /** A string literal in any of the engine's forms. */
  STRING,
  /** A blob literal. */
  BLOB,
  /** A number, with any letters that touch it. */
  NUMBER,
  /** A parameter such as {@code ?} or {@code :name}. */
  PARAMETER,
  /** An operator or punctuation. */
  SYMBOL,
  /** A quote, or for DuckDB a comment, that is never closed. It runs to the end of the text. */
  UNCLOSED
}
